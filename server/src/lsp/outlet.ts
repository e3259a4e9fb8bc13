// All that the server says goes out here, through the gate.
import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  MessageType,
  type NotificationType,
  type RequestType,
  ResponseError,
  ShowMessageNotification,
  ShowMessageRequest,
} from 'vscode-languageserver';
import type { Redactor } from '../secrets/gate';
import { Refusal } from '../text/refusal';

type Handler<Params, Result> = (
  params: Params,
  token: CancellationToken,
) => Result | Promise<Result>;

export class Outlet {
  constructor(
    private readonly connection: Connection,
    private readonly redactor: () => Redactor,
  ) {}

  serve<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    handle: Handler<Params, NoInfer<Result>>,
  ): void {
    this.serveRendered(type, handle, (shown) => shown);
  }

  /** For an answer with escapes of its own, behind which the gate would miss a secret. */
  serveRendered<Params, Result, Data>(
    { method }: RequestType<Params, Result, unknown>,
    handle: Handler<Params, Data>,
    render: (shown: Data) => NoInfer<Result>,
  ): void {
    this.connection.onRequest(method, async (params: Params, token: CancellationToken) => {
      try {
        const data = await handle(params, token);
        return render(this.redactor().show(data));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new ResponseError(LSPErrorCodes.RequestFailed, this.inert(error.message));
      }
    });
  }

  notify<Params>({ method }: NotificationType<Params>, params: Params): void {
    void this.connection.sendNotification(method, this.redactor().show(params));
  }

  request<Params, Result>(
    { method }: RequestType<Params, Result, unknown>,
    params: Params,
  ): Promise<Result> {
    return this.connection.sendRequest(method, this.redactor().show(params));
  }

  tell(type: MessageType, message: string): void {
    this.notify(ShowMessageNotification.type, { type, message: this.inert(message) });
  }

  /** Gives nothing if the user says no. Throws a Refusal if the editor cannot ask. */
  async ask(question: string, choices: readonly string[]): Promise<string | undefined> {
    const answer = await this.request(ShowMessageRequest.type, {
      type: MessageType.Warning,
      message: this.inert(question),
      actions: choices.map((title) => ({ title })),
    }).catch(() => {
      throw new Refusal(
        `This editor cannot ask you to confirm, so nothing is changed. ${question}`,
      );
    });
    return answer?.title;
  }

  /** An editor's message can hold Markdown links, even ones that run commands, so names must not form any. */
  inert(message: string): string {
    return this.redactor().text(message).replaceAll('](', '] (');
  }
}

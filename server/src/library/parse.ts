import { fileURLToPath } from 'node:url';
import { formatNamed, hasJobExtension } from '../formats';
import { type Hop as ModelHop, isDisabled } from '../model/job';
import type { Summary } from '../model/summary';
import { chooseJob, jobsIn, jobsInFile, type JobView } from '../node/lookup';
import { workspaceWith } from '../node/project';
import { Redactor } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import type { Span } from '../text/span';
import { readDocument } from '../workspace/files/document';
import { summaryOf } from '../workspace/index/summary';
import { elementsAround, type XmlElement } from '../xml/element';
import type { Attributes, Hop, Job, ParseOptions } from './job';

/** Throws an EtlLensError for a text that is damaged or not a job. */
export function parse(text: string, options: ParseOptions = {}): Job {
  // KettleParser's Parse takes a path.
  if (/^[^<\n]+$/.test(text) && hasJobExtension(text))
    throw new Refusal('parse takes the text of a job. For a path, use parseFile.');
  const label = 'The text';
  return published(
    chooseJob(jobsIn(readDocument(text, { path: undefined }), label), label, options.job),
  );
}

/** Decodes the file as it declares, and takes a Talend job's name from the file beside it. */
export function parseFile(path: string | URL, options: ParseOptions = {}): Promise<Job> {
  return Promise.resolve().then(() => {
    const file = typeof path === 'string' ? path : fileURLToPath(path);
    return published(chooseJob(jobsInFile(file, workspaceWith()), file, options.job));
  });
}

function published(view: JobView): Job {
  const { job, xml } = view;
  const redactor = new Redactor([summaryOf(view) as Summary]);
  const { valuesAt } = formatNamed(job.format);
  // Not enumerable, so that an item prints and compares as plain data.
  const withAttributes = <Item extends object>(
    item: Item,
    { span }: { span: Span },
  ): Item & Attributes => {
    const getAttributes = (path: string): string[] =>
      valuesAt(
        elementsAround(xml.root as XmlElement, span).at(-1) as XmlElement,
        path.replace(/^\.\//, ''),
      );
    return Object.defineProperties(item, {
      getAttributes: { value: getAttributes },
      getAttribute: { value: (path: string) => getAttributes(path).find(Boolean) },
    }) as Item & Attributes;
  };
  const hopOf = (hop: ModelHop): Hop => {
    const [from = '', to = ''] = [hop.from, hop.to].map(({ name, target }) => target?.name ?? name);
    return withAttributes(redactor.show({ from, to, enabled: hop.enabled, kind: hop.kind }), hop);
  };
  const steps = job.steps.map((step) =>
    withAttributes(
      redactor.show({ name: step.name, type: step.type, enabled: !isDisabled(step) }),
      step,
    ),
  );
  const hops = job.hops.map(hopOf);
  return withAttributes(
    {
      format: job.format as Job['format'],
      kind: job.kind as Job['kind'],
      name: redactor.text(job.name),
      steps,
      hops,
      connections: job.connections.map((each) =>
        withAttributes(redactor.show({ name: each.name }), each),
      ),
      parameters: job.parameters.map((each) =>
        withAttributes(redactor.show({ name: each.name }), each),
      ),
      enabledSteps: () => steps.filter(({ enabled }) => enabled),
      disabledSteps: () => steps.filter(({ enabled }) => !enabled),
      enabledHops: () => hops.filter(({ enabled }) => enabled),
      disabledHops: () => hops.filter(({ enabled }) => !enabled),
      errorHops: () =>
        hops.filter(
          ({ kind }, index) =>
            kind === 'error' || kind === 'reject' || job.hops[index]?.trigger?.onFailure,
        ),
    },
    job,
  );
}

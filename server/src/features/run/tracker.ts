// Follows the events of a log along the project's calls. What it keeps does not grow with the log.
import type { Hop, Job } from '../../model/job';
import { isStackLine, type LogEvent } from '../../model/log';
import type { Summary } from '../../model/summary';
import { append, cached } from '../../text/collections';
import type { Project } from '../../workspace/queries/project';
import { documentOf } from '../../workspace/queries/rows';
import { calleesOf } from '../navigation/calls';
import { errorOfExit } from './exit';
import {
  chainOf,
  hasStep,
  namesOf,
  runOf,
  type Frame,
  type LoggedError,
  type Place,
  type Run,
  type StepRun,
} from './frames';

const LIMITS = { runs: 50, errors: 50, messageLines: 20, activeJobs: 100 };

type Event<Kind extends LogEvent['kind']> = Extract<LogEvent, { kind: Kind }>;

interface Progress {
  readonly run?: Run | undefined;
  readonly active?: Frame[];
  readonly lastError?: LoggedError | undefined;
}

export class RunTracker {
  /** The first that failed, and the latest. */
  readonly runs: Run[] = [];
  runCount = 0;
  /** Those that may still be running, the latest first. */
  private active: Frame[] = [];
  private run: Run | undefined;
  /** Since the run's last line, the program around it has spoken. */
  private isBetweenRuns = false;
  private source: string | undefined;
  /** Where each of the other processes that share the log has got to. */
  private readonly paused = new Map<string | undefined, Progress>();
  private line = 0;
  private lastError: LoggedError | undefined;
  private readonly byName = new Map<string, Summary[]>();
  private readonly callees = new Map<string, Summary[]>();

  constructor(
    private readonly project: Project,
    readonly jobs: readonly Summary[],
  ) {
    for (const job of jobs)
      for (const name of new Set(namesOf(job))) append(this.byName, name, job);
  }

  take(event: LogEvent, line: number): void {
    if (event.kind === 'other') return;
    this.line = line;
    if (event.source !== this.source) this.turnTo(event.source);
    if (event.kind === 'launcher') return void (this.isBetweenRuns = true);
    // It could not even load the job, so this is no part of the run before.
    if (event.kind === 'error' && !event.subject && this.isBetweenRuns && this.run?.root)
      this.startRun(event.time);
    this.isBetweenRuns = false;
    const run = this.run;
    if (run && run.succeeded === undefined && event.kind !== 'more') run.crash = undefined;
    if (event.kind === 'job') this.startJob(event);
    else if (event.kind === 'start' || event.kind === 'finish') this.passEntry(event);
    else if (event.kind === 'step') this.endStep(event);
    else if (event.kind === 'error') this.fail(event);
    else if (event.kind === 'exit') this.exit(event);
    else if (event.kind === 'more' && this.lastError) this.extend(this.lastError, event);
  }

  named(name: string): readonly Summary[] {
    return this.byName.get(name) ?? [];
  }

  private turnTo(source: string | undefined): void {
    this.paused.set(this.source, { run: this.run, active: this.active, lastError: this.lastError });
    const { run, active = [], lastError } = this.paused.get(source) ?? {};
    this.source = source;
    this.run = run;
    this.active = active;
    this.lastError = lastError;
  }

  private startJob({ job, text, time }: Event<'job'>): void {
    const isRunning = (frame: Frame): boolean =>
      frame.jobs.some(
        (each) => each.flow === 'control' && namesOf(each).includes(job) && hasStep(each, job),
      );
    // An entry that has the name of its job starts before the transformation of that name does.
    const isEntry =
      text &&
      this.named(job).some((each) => each.flow === 'control' && hasStep(each, job)) &&
      !this.active.some((frame) => isRunning(frame) && frame.current === job);
    if (isEntry) return this.passEntry({ kind: 'start', text, time });
    const jobs = this.named(job).filter(({ flow }) => flow !== 'control');
    // Talend can announce one start twice.
    const [last] = this.active;
    const isEcho =
      last?.jobs[0]?.flow === 'subjobs' &&
      last.steps.size === 0 &&
      jobs.includes(last.jobs[0]) &&
      this.line - (this.run?.logLine ?? 0) < 5;
    if (jobs.length > 0 && !isEcho) this.enter(jobs, time, true);
  }

  private passEntry(event: Event<'start' | 'finish'>): void {
    const { text, time } = event;
    const isIn = (job: Summary): string | undefined =>
      job.steps.find(({ name }) => text.endsWith(`[${name}]`))?.name;
    const subjects = Array.from(text.matchAll(/ - /g), ({ index }) => text.slice(0, index));
    const jobs = subjects
      .flatMap((name) => this.named(name))
      .filter((job) => job.flow === 'control' && isIn(job));
    if (jobs.length === 0) return;
    const known = this.active.find((frame) => frame.jobs.some((job) => jobs.includes(job)));
    const isCalledNow = event.kind === 'start' && this.callerOf(jobs)?.isFresh;
    const step = isIn(known?.jobs.find((job) => jobs.includes(job)) ?? (jobs[0] as Summary)) ?? '';
    const startsOver =
      event.kind === 'start' &&
      known &&
      !known.caller &&
      [...known.steps.keys()][0] === step &&
      !this.hopTo(known, step);
    const frame =
      known && !isCalledNow && !startsOver
        ? known
        : this.enter(jobs, time, event.kind === 'start' && this.startsWith(jobs, step), startsOver);
    const place = { frame, step: isIn(frame.jobs[0] as Summary) ?? step };
    const previous = frame.current === undefined ? undefined : frame.steps.get(frame.current);
    const isParallel = this.modelOf(frame)?.hops.some(({ label }) => label === 'parallel');
    if (previous && !isParallel) this.endEntry(previous, time);
    if (!isParallel) {
      for (const each of this.active)
        if (each.caller && chainOf(each.caller).some((call) => call.frame === frame))
          each.hasEnded = true;
      this.active = this.active.filter(({ hasEnded }) => !hasEnded);
    }
    if (event.kind === 'start') {
      const hop = this.hopTo(frame, place.step);
      if (hop?.kind === 'success' && !isParallel)
        for (const own of frame.steps.values()) own.isRecovered = true;
      frame.current = place.step;
      Object.assign(runOf(place), {
        startedAt: time,
        seconds: undefined,
        endLine: undefined,
        isRecovered: false,
      });
      return;
    }
    // An entry only reports once those after it have, so its time is known only if there are none.
    const isLast = !this.modelOf(frame)?.hops.some(
      ({ from, to }) => from.name === place.step && frame.steps.has(to.name),
    );
    this.endEntry(runOf(place), isLast ? time : undefined);
    // An entry's result is that of all that came after it, so one that follows the start has the job's.
    if (frame.isWhole && !this.startsWith(frame.jobs, place.step)) return;
    frame.succeeded = event.succeeded;
    const run = this.run;
    if (run && !frame.caller) run.succeeded = event.succeeded;
    if (
      frame.isWhole &&
      !frame.caller &&
      this.modelOf(frame)?.hops.filter(
        ({ from, enabled }) => enabled && from.target?.category === 'start',
      ).length === 1
    )
      this.active = [];
  }

  private endEntry(own: StepRun, time: string | undefined): void {
    if (own.endLine === undefined && own.startedAt && time)
      own.seconds = secondsBetween(own.startedAt, time);
    own.endLine ??= this.line;
  }

  private exit({ job, code, text = '' }: Event<'exit'>): void {
    const known = this.active.find(({ jobs }) => jobs.flatMap(namesOf).includes(job));
    // A child that runs in a process of its own, or the second report of one end.
    if (known?.caller || (!known && this.run?.succeeded !== undefined && !text)) return;
    const jobs = this.named(job);
    const frame = known ?? (jobs.length > 0 ? this.enter(jobs, undefined, false) : undefined);
    const run = this.run ?? this.startRun(undefined);
    const steps = (frame && this.modelOf(frame)?.steps) ?? [];
    if (code !== 0) run.crash = errorOfExit({ code, text, logLine: this.line }, frame, steps);
    run.succeeded = code === 0;
    if (frame) frame.succeeded = code === 0;
    this.active = [];
  }

  private endStep({ step, counts: logged, time }: Event<'step'>): void {
    const places = this.placesOfStep(step);
    const [place, other] = places;
    // Each is mentioned, although the counts cannot be given to one.
    places.forEach(runOf);
    // In a log that starts within the step's own message, this is all that names it.
    if (!place && logged?.errors && this.runs.length === 0)
      this.fail({ kind: 'error', subject: step, isStep: true, text: '', time });
    if (!place || other) return;
    const own = runOf(place);
    own.endLine = this.line;
    // The count of errors includes the rows that went down a hop for errors.
    const catches = (): boolean =>
      !!this.modelOf(place.frame)?.hops.some(
        ({ from, kind }) => kind === 'error' && from.name === step,
      );
    const counts = logged?.errors && catches() ? { ...logged, errors: 0 } : logged;
    const sum = (key: keyof NonNullable<typeof counts>): number =>
      (own.counts?.[key] ?? 0) + (counts?.[key] ?? 0);
    if (counts) own.counts = { read: sum('read'), written: sum('written'), errors: sum('errors') };
    const isTold = this.runs
      .at(-1)
      ?.errors.some(
        (error) => error.isStep && error.places.some(({ frame }) => frame === place.frame),
      );
    if (counts?.errors && !isTold)
      this.fail({ kind: 'error', subject: step, isStep: true, text: '', time });
  }

  private fail({ subject, isStep, job, text, time }: Event<'error'>): void {
    const frame =
      this.active.find(({ current }) => current === subject) ??
      this.active.find(
        ({ steps }) => steps.has(subject) && steps.get(subject)?.endLine === undefined,
      );
    const innermost =
      this.active.find(({ jobs }) => jobs.flatMap(namesOf).includes(subject)) ?? this.active[0];
    const places = isStep
      ? this.placesOfStep(subject, job)
      : frame
        ? [{ frame, step: subject }]
        : innermost
          ? [{ frame: innermost, step: innermost.current ?? '' }]
          : [];
    const run =
      !subject || this.run?.succeeded === undefined || this.active.length > 0
        ? (this.run ?? this.startRun(time))
        : this.startRun(time);
    // Its transformation names a step with its copy, as in "[Read.0]", if that could not get ready.
    const before = this.lastError;
    if (!isStep && before?.isStep && text.includes(`[${before.subject}.`))
      for (const each of before.places) each.frame.wasRefused = true;
    this.lastError = { subject, isStep, job, time, places, logLine: this.line, lines: [] };
    if (subject && places.length === 1)
      for (const link of places.flatMap(chainOf))
        if (link.step) runOf(link).errorLine ??= this.line;
    if (!subject) run.crash = this.lastError;
    else if (run.errors.length < LIMITS.errors) run.errors.push(this.lastError);
    this.extend(this.lastError, { kind: 'more', text });
  }

  private extend(error: LoggedError, { text = '', job }: Event<'more'>): void {
    error.job ??= job;
    const line = text.trim().replace(/^Caused by: /, '');
    if (
      line &&
      !isStackLine(line) &&
      !error.lines.some((earlier) => earlier.includes(line)) &&
      error.lines.length < LIMITS.messageLines
    )
      error.lines.push(line);
  }

  /** In the innermost of the running jobs that have it. */
  private placesOfStep(step: string, job?: string): Place[] {
    const frames = this.active.filter((frame) =>
      frame.jobs.some(
        (each) =>
          each.flow !== 'control' && hasStep(each, step) && (!job || namesOf(each).includes(job)),
      ),
    );
    const open = frames.filter(({ steps }) => !steps.get(step)?.counts);
    return (open.length > 0 ? open : frames.slice(0, 1)).map((frame) => ({ frame, step }));
  }

  private enter(
    jobs: readonly Summary[],
    time: string | undefined,
    isWhole: boolean,
    isNewRun = false,
  ): Frame {
    const call = isNewRun ? undefined : this.callerOf(jobs);
    const frame: Frame = {
      jobs: call?.jobs ?? jobs,
      caller: call?.place,
      steps: new Map(),
      isWhole,
    };
    const run = this.run;
    const root = run?.root;
    const step =
      root &&
      !call &&
      !isNewRun &&
      (!isWhole || run.succeeded === false) &&
      this.stepCalling(jobs, root.jobs);
    if (call) {
      const own = runOf(call.place);
      const hasFailed = run?.errors.some(({ places }) =>
        places.some((each) => chainOf(each).some((link) => link.frame === own.callee)),
      );
      if (!hasFailed) own.callee = frame;
      this.active = this.active.filter(
        ({ caller }) => caller?.frame !== call.place.frame || caller.step !== call.place.step,
      );
    } else if (step && this.active.length > 0) {
      // The log starts in the middle, and this is the job around the one that it started in.
      const outer = { ...frame, isWhole: false };
      runOf((root.caller = { frame: outer, step })).callee = root;
      run.succeeded = undefined;
      this.active = [(run.root = outer)];
      return outer;
    } else {
      const isBare = run && !root && !isWhole;
      (isBare ? run : this.startRun(time)).root = frame;
    }
    this.active = [frame, ...this.active].slice(0, LIMITS.activeJobs);
    return frame;
  }

  /** The running step that calls one of the jobs, or else one whose callee is not known. */
  private callerOf(
    jobs: readonly Summary[],
  ): { place: Place; jobs: readonly Summary[]; isFresh: boolean } | undefined {
    const calls = this.active.flatMap((frame) => {
      const started =
        frame.jobs[0]?.flow !== 'control'
          ? undefined
          : [
              frame.current,
              ...[...frame.steps].flatMap(([name, { endLine, callee }]) =>
                endLine === undefined && !callee ? name : [],
              ),
            ];
      const steps =
        started ?? frame.jobs.flatMap((job) => job.calls.map(({ owner }) => owner.name));
      return steps.flatMap((step) =>
        step === undefined
          ? []
          : { place: { frame, step }, all: frame.jobs.flatMap((job) => this.calleesAt(job, step)) },
      );
    });
    const isUnknown = ({ place: { frame, step }, all }: (typeof calls)[0]): boolean =>
      frame.jobs.some((job) =>
        job.calls.some(
          (call) =>
            call.owner.name === step &&
            call.runs === 'job' &&
            (all.length === 0 || this.project.resolve(call, job).usesVariables),
        ),
      ) && !this.active.some((each) => each.jobs.some((job) => jobs.includes(job)));
    const found =
      calls.find(({ all }) => all.some((job) => jobs.includes(job))) ?? calls.find(isUnknown);
    const called = found?.all.filter((job) => jobs.includes(job)) ?? [];
    return (
      found && {
        place: found.place,
        jobs: called.length > 0 ? called : jobs,
        isFresh: !found.place.frame.steps.get(found.place.step)?.callee,
      }
    );
  }

  stepCalling(callers: readonly Summary[], jobs: readonly Summary[]): string | undefined {
    return callers.flatMap((job) =>
      job.calls.filter(({ owner }) =>
        this.calleesAt(job, owner.name).some((each) => jobs.includes(each)),
      ),
    )[0]?.owner.name;
  }

  private calleesAt(job: Summary, step: string): Summary[] {
    return cached(this.callees, `${job.id}\n${step}`, () =>
      job.calls
        .filter(({ owner }) => owner.name === step)
        .flatMap((call) => calleesOf(call, job, this.project).flatMap((each) => each.job ?? [])),
    );
  }

  private startsWith(jobs: readonly Summary[], step: string): boolean {
    return jobs.some((job) =>
      documentOf(job, this.project)?.job?.hops.some(
        ({ from, to }) => from.target?.category === 'start' && to.name === step,
      ),
    );
  }

  private hopTo(frame: Frame, step: string): Hop | undefined {
    return this.modelOf(frame)?.hops.find(
      ({ from, to, enabled }) => enabled && from.name === frame.current && to.name === step,
    );
  }

  private modelOf({ jobs: [job] }: Frame): Job | undefined {
    return job && documentOf(job, this.project)?.job;
  }

  private startRun(time: string | undefined): Run {
    const run = { logLine: this.line, time, errors: [] };
    this.run = run;
    this.runCount++;
    this.active = [];
    if (this.runs.push(run) > LIMITS.runs) {
      const firstFailed = this.runs.findIndex(
        ({ errors, succeeded }) => errors.length > 0 && !succeeded,
      );
      this.runs.splice(firstFailed === 0 ? 1 : 0, 1);
    }
    return run;
  }
}

function secondsBetween(from: string | undefined, to: string | undefined): number {
  const [start = 0, end = 0] = [from, to].map((time) =>
    Date.parse(`${/^\d\d-/.test(time ?? '') ? '2000-' : ''}${time} UTC`),
  );
  return Math.max(0, (end - start) / 1000) || 0;
}

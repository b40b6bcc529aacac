// Learns the gap that a host allows. docs/learning.md explains it; `npm run bench -- learning` measures it.

/** What a host's refusals have taught. A *stretch* runs from the end of one believed run of refusals to the next. */
export interface Learned {
  /** The gap that the host is thought to allow; 0 until it has refused. */
  estimateMs: number;
  /** For how many requests the floor stays above the estimate. */
  patience: number;
  stretch?: { since: number; accepted: number };
  /** The run of refusals under way: when it began, and the gap that was refused. */
  run?: { since: number; gapMs: number };
  acceptedInRow: number;
  /** The share of requests that it refuses even at a safe pace. */
  noise: number;
  /** Refusals beyond what that noise explains. */
  suspicion: number;
  /** The gap that it sustained over the last stretch. */
  sustainedMs: number;
  /** The shortest gap that it has sustained for a stretch. */
  fastestMs: number;
  wentBack: boolean;
}

/** How far above the estimate the floor starts. It is more than a network's jitter. */
const MARGIN = 0.029;
/**
 * The limit lies between the gap that was refused and the gap that was sustained. This is how far towards the latter
 * to guess: further at first, when the refused gap was no guess at all; further the longer the stretch; and further
 * on a noisy host, where a second guess takes several refusals.
 */
const TRUST = { first: 0.64, later: 0.42, perRequest: 1 / 160, perNoise: 4.3 };
/** A stretch that is slower still was mostly a lockout, which says little about the limit. */
const MOST_SLOWDOWN = 10;
/** Patience grows when the same limit is met again, shrinks when another is, and repays the time that a run cost. */
const PATIENCE = { sameWithin: 0.17, growth: 2.3, shrink: 0.11, perLostGap: 1.3, most: 90, mostAccidents: 4.7 };
/**
 * Noise is a mean over the last hundred safe requests or so. A refusal is no accident if it comes within three
 * requests of another, or at a gap well short of the one that was last sustained.
 */
const NOISE = { memory: 0.009, most: 0.11, apart: 3, nearSustained: 0.65, toGoBack: 0.06 };
/** Refusals are believed once enough have come at over three times the noise. The caps keep a real limit visible. */
const DOUBT = { rate: 3, mostRate: 0.18, requests: 64, mostRefusals: 4.2 };

export function newLearned(): Learned {
  return {
    estimateMs: 0,
    patience: 1,
    acceptedInRow: 0,
    noise: 0,
    suspicion: 0,
    sustainedMs: 0,
    fastestMs: Infinity,
    wentBack: false,
  };
}

/** Starts just above the estimate, passes it when patience runs out, and then falls ever faster. */
export function learnedGapMs({ estimateMs, patience, stretch }: Learned): number {
  const gapMs = estimateMs * Math.exp(MARGIN * (1 - ((stretch?.accepted ?? 0) / patience) ** 2));
  return gapMs < 1 ? 0 : gapMs;
}

export function learnFromRefusal(learned: Learned, at: number, gapMs: number): void {
  learned.run ??= { since: at, gapMs };
  learned.suspicion++;
}

export function learnFromAcceptance(learned: Learned, at: number): void {
  const { run, stretch } = learned;
  const wasSafe = learned.estimateMs > 0 && (stretch?.accepted ?? 0) < learned.patience;
  if (run) {
    const isAccident = learned.acceptedInRow >= NOISE.apart && run.gapMs >= NOISE.nearSustained * learned.sustainedMs;
    if (wasSafe && isAccident) learned.noise = Math.min(NOISE.most, learned.noise + NOISE.memory);
    if (!stretch || revise(learned, run, stretch, at)) Object.assign(learned, { stretch: undefined, suspicion: 0 });
    Object.assign(learned, { run: undefined, acceptedInRow: 0 });
  }
  if (wasSafe) learned.noise *= 1 - NOISE.memory;
  learned.suspicion = Math.max(0, learned.suspicion - Math.min(DOUBT.rate * learned.noise, DOUBT.mostRate));
  learned.acceptedInRow++;
  (learned.stretch ??= { since: at, accepted: 0 }).accepted++;
}

/** Time in which we asked nothing must not be measured as time that the host needed. */
export function skipIdleTime({ stretch, run }: Learned, ms: number): void {
  if (stretch) stretch.since += ms;
  if (run) run.since += ms;
}

/** Judges a run of refusals that has just ended. Returns whether the estimate changed. */
function revise(
  learned: Learned,
  run: Required<Learned>['run'],
  stretch: Required<Learned>['stretch'],
  at: number,
): boolean {
  const { estimateMs: before, noise } = learned;
  const sustainedMs = Math.max(1, (at - stretch.since) / stretch.accepted);
  learned.fastestMs = Math.min(learned.fastestMs, sustainedMs);
  // A slowdown must pay. If the host refuses this much all the same, it gets, once, the benefit of the doubt.
  if (!learned.wentBack && noise > NOISE.toGoBack && before > learned.fastestMs) {
    Object.assign(learned, { estimateMs: learned.fastestMs, patience: 1, wentBack: true });
    return true;
  }
  if (learned.suspicion <= Math.min(DOUBT.requests * noise, DOUBT.mostRefusals)) return false;

  const refusedMs = run.gapMs || sustainedMs / 2;
  const evidence = stretch.accepted * TRUST.perRequest + noise * TRUST.perNoise;
  const trust = Math.min(1, (before > 0 ? TRUST.later : TRUST.first) + evidence);
  learned.estimateMs = refusedMs * Math.min(sustainedMs / refusedMs, MOST_SLOWDOWN) ** trust;
  learned.sustainedMs = sustainedMs;

  const isSame = Math.abs(Math.log(learned.estimateMs / before)) < PATIENCE.sameWithin;
  const earned = learned.patience * (isSame ? PATIENCE.growth : PATIENCE.shrink);
  const repaid = (PATIENCE.perLostGap * (at - run.since)) / learned.estimateMs;
  // On a noisy host, a hold that outlasts a few accidents only mistakes a later one for the limit.
  learned.patience = Math.min(Math.max(earned, repaid, 1), PATIENCE.most, PATIENCE.mostAccidents / noise);
  return true;
}

/** Does its jobs one after another. One that fails holds up none. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** It gives a promise of its own: a failure of the one that the queue has caught would go unreported. */
  async add<T>(job: () => Promise<T>): Promise<T> {
    const done = this.last.then(job);
    this.last = done.catch(() => undefined);
    return done;
  }
}

/** The same work, which does nothing while an earlier call is still under way. */
export function oneAtATime<Given extends unknown[]>(work: (...given: Given) => Promise<unknown>) {
  let isUnderWay = false;
  return async (...given: Given): Promise<void> => {
    if (isUnderWay) return;
    isUnderWay = true;
    await work(...given).finally(() => (isUnderWay = false));
  };
}

/** From the worker's `nth` write of a staged block on, writes hang or fail, until `mend()` is called there. */
export const breakStaging = (worker, { from = 1, hangs = false }) =>
  worker.evaluate(
    (how) => {
      const { postMessage } = Object.getOwnPropertyDescriptors(MessagePort.prototype);
      globalThis.writes = 0;
      globalThis.mend = () => (MessagePort.prototype.postMessage = postMessage.value);
      MessagePort.prototype.postMessage = function (message, ...rest) {
        if (message?.path?.[0] !== 'write' || ++globalThis.writes < how.from)
          postMessage.value.call(this, message, ...rest);
        else if (!how.hangs) throw new DOMException('No room', 'QuotaExceededError');
      };
    },
    { from, hangs },
  );

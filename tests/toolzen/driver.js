// A plugin that does as the conformance tests say, and remembers what came of it.

export default {
  props: ["api", "config", "initialText", "enterAction"],
  render: () => null,
  setup({ api }) {
    const calls = [];
    const seen = [];
    const outcome = ({ chunks, result, error }) => ({ chunks, result, error });

    window.driver = {
      has: (method) => typeof api[method] === "function",
      ask: (method, ...args) => api[method](...args),
      seen: () => seen,
      abort: (number) => calls.at(number).promise.abort(),
      outcome: (number) => outcome(calls[number]),
      finish: (number) => calls[number].ended,

      register(definition, body) {
        const handler = async (...contexts) => {
          seen.push(...contexts.map((context) => context.arguments));
          return body();
        };
        return api.registerTool(definition, body && handler);
      },

      start(options, hasCallback, abortAtChunk) {
        const call = { chunks: [], result: null, error: null };
        const onChunk = ({ delta }) => {
          if (call.chunks.push(delta) === abortAtChunk) call.promise.abort();
        };
        call.promise = api.ai(options, hasCallback ? onChunk : undefined);
        call.ended = call.promise.then(
          (result) => void Object.assign(call, { result }),
          ({ name, message }) => void Object.assign(call, { error: { name, message } }),
        );
        return calls.push(call) - 1;
      },

      async exit() {
        await new Promise((resolve) => {
          api.onPluginOut(resolve);
          api.outPlugin();
        });
        await Promise.all(calls.map((call) => call.ended));
        return calls.map(outcome);
      },
    };
  },
};

import { useEffect, useRef, useState } from 'preact/hooks';

/**
 * The answer to a question that is asked again whenever `inputs` change. One is under way at a time, so that a slow
 * answer is neither piled up behind nor thrown away for ever.
 */
export function useAnswer<Answer>(question: () => Promise<Answer>, inputs: unknown[]): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const state = useRef<{ next?: () => Promise<Answer>; asking: boolean }>({ asking: false }).current;

  async function work(): Promise<void> {
    state.asking = true;
    for (let { next } = state; next; { next } = state) {
      state.next = undefined;
      await next().then(setAnswer, console.error);
    }
    state.asking = false;
  }
  useEffect(() => {
    state.next = question;
    if (!state.asking) void work();
  }, inputs);
  return answer;
}

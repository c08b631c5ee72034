import { signal } from "@preact/signals";

export interface Question {
  title: string;
  text: string;
  /** The label of the button that agrees. */
  yes: string;
}

export const question = signal<(Question & { answer: (agrees: boolean) => void }) | undefined>(
  undefined,
);

/** Asks before something is overwritten or deleted. A second question declines the first. */
export function ask(asked: Question): Promise<boolean> {
  question.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (agrees: boolean): void => {
      if (question.peek()?.answer === answer) question.value = undefined;
      resolve(agrees);
    };
    question.value = { ...asked, answer };
  });
}

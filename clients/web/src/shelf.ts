/** Records of one kind in the browser's storage. They outlast the page, and all its tabs share them. */
export class Shelf<T> {
  readonly #prefix: string;

  constructor(kind: string) {
    this.#prefix = `prowl-${kind}:`;
  }

  names(): string[] {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
  }

  get(name: string): T | undefined {
    return (
      (JSON.parse(localStorage.getItem(this.#prefix + name) ?? "null") as T | null) ?? undefined
    );
  }

  /** Calls back when another tab changes a record. */
  onChange(name: string, stop: AbortSignal, react: () => void): void {
    const onStorage = ({ key }: StorageEvent): void => {
      if (key === this.#prefix + name) react();
    };
    addEventListener("storage", onStorage, { signal: stop });
  }

  /** With no record, it forgets the name. It says whether the browser had room. */
  put(name: string, record: T | undefined): boolean {
    try {
      if (record === undefined) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, JSON.stringify(record));
      return true;
    } catch (error) {
      if (error instanceof DOMException) return false;
      throw error;
    }
  }
}

/** A BCP 47 tag. `"und"` means undetermined; `"zxx"` marks a token with no language. */
export type Tag = string;

export interface LanguageOptions {
  /** A list makes its languages equally likely, and an object gives weights. Default: all. */
  languages?: readonly Tag[] | Readonly<Record<Tag, number>> | null;
}

export interface IdentifyOptions extends LanguageOptions {
  method?: "words" | "aitchison";
}

export interface Verdict {
  language: Tag;
  /** The probability that `language` is right, from 0 to 1. */
  confidence: number;
}

export interface Identification extends Verdict {
  /** The likeliest languages with their probabilities, best first. */
  ranking: [Tag, number][];
  /** Why the language is `"und"`; otherwise null. */
  reason: "no-text" | "not-language" | "unknown-language" | "not-a-candidate" | null;
  /** For `"und"`, the language that came closest, if any did. */
  nearest: Tag | null;
}

/** `text.slice(start, end)` of the caller's string: offsets count UTF-16 units. */
export interface Span extends Verdict {
  text: string;
  start: number;
  end: number;
}

export interface Token extends Span {
  /** The stem and the suffix of a word made of two languages; otherwise empty. */
  parts: Span[];
}

export interface Tagging {
  tokens: Token[];
  /** Runs of one language. Joined, they are the text. */
  spans: Span[];
  /** Each language's share of the words, largest first. */
  languages: Record<Tag, number>;
  /** The offsets where the language changes. */
  switches: number[];
  /** The code-mixing index, from 0 to 100. */
  mixingIndex: number;
}

export interface Explanation {
  language: Tag;
  runnerUp: Tag | null;
  margin: number;
  method: "words" | "aitchison";
  /** The weights add up to `margin`; a positive one favours the winner. */
  parts: { kind: string; text: string; weight: number }[];
}

export interface Language {
  tag: Tag;
  name: string;
  autonym: string;
  /** An ISO 15924 code. */
  script: string;
  /** Names that people also search by. */
  otherNames: string[];
  /** What it was learnt from, in words. */
  source: string;
  /** The percentage of held-out lines named rightly, or null if it has no test. */
  tested: number | null;
  /** The natural logarithm of how likely it is before any text is read. */
  prior: number;
}

export interface Progress {
  /** `"download"` until every byte has arrived, then `"start"`. */
  stage: "download" | "start";
  loaded: number;
  total: number;
}

export interface IdentifierOptions {
  /** Resolve with a small model of the widely used languages. `loadRest` then fetches the rest. */
  early?: boolean;
  onProgress?(progress: Progress): void;
  /** Python stopped. Calls under way reject with this error, and the next one starts it again. */
  onCrash?(error: Error): void;
}

export interface RestOptions {
  onProgress?(progress: Progress): void;
  /** One more stage is in use, so earlier answers may have changed. */
  onStage?(): void;
  /** Awaited before the last stage, the rarer languages, is fetched: the place to ask first. */
  beforeLastStage?(bytes: number): void | Promise<void>;
}

/** Calls run one at a time, in order, in a worker. */
export interface Identifier {
  identify(text: string, options?: IdentifyOptions): Promise<Identification>;
  /** One verdict for each text, in order. A missing value gives `"und"`. */
  identifyMany(
    texts: Iterable<string | null | undefined>,
    options?: IdentifyOptions,
  ): Promise<Verdict[]>;
  tag(text: string, options?: LanguageOptions): Promise<Tagging>;
  explain(text: string, options?: IdentifyOptions): Promise<Explanation>;
  languages(): Promise<Language[]>;
  /** Whether the whole model is in use. Only an `early` identifier starts without it. */
  readonly complete: boolean;
  /** Fetch the remaining stages, while calls are still answered. After a failure, call it again. */
  loadRest(options?: RestOptions): Promise<void>;
  /**
   * Any operation of `pylid.bridge`. A parameter that is a `Blob` or a `Uint8Array` reaches Python
   * as base64, and a result's `bytes` comes back as a `Uint8Array`.
   */
  // biome-ignore lint/suspicious/noExplicitAny: each operation has a result of its own
  call(op: string, params?: object): Promise<any>;
  /** Fetch the libraries that operations on files need. Safe to call again. */
  loadFileReaders(): Promise<void>;
  /** Stop the worker and free its memory. Calls under way reject with an `AbortError`. */
  close(): void;
}

/** A setting that may help. An error from Python lists these as `hints`. */
export interface Hint {
  /** The name of the option, such as `"encoding"`. */
  option: string;
  /** Null where the user has to choose. */
  value: string | boolean | null;
  /** When the hint applies, as in "if letters look wrong". May be empty. */
  when: string;
}

/** Download and start pylid. Rejects with a `StartupError` whose message is fit to show. */
export function createIdentifier(options?: IdentifierOptions): Promise<Identifier>;

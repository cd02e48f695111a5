export type Availability = "unavailable" | "downloadable" | "downloading" | "available";

export interface LanguageDetectorCreateCoreOptions {
  /** BCP 47 tags of languages to favour in a close call. Others are still detected. */
  expectedInputLanguages?: Iterable<string>;
}

export interface LanguageDetectorCreateOptions extends LanguageDetectorCreateCoreOptions {
  monitor?(monitor: CreateMonitor): void;
  /** Rejects `create`, or destroys the detector if it has been made. */
  signal?: AbortSignal;
}

/** Fires "downloadprogress", whose `loaded` rises from 0 to 1. */
export interface CreateMonitor extends EventTarget {
  ondownloadprogress: ((event: ProgressEvent) => void) | null;
  addEventListener(
    type: "downloadprogress",
    listener: (event: ProgressEvent) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void;
}

export interface LanguageDetectorDetectOptions {
  signal?: AbortSignal;
}

export interface LanguageDetectionResult {
  /** A BCP 47 tag in canonical form. */
  detectedLanguage: string;
  confidence: number;
}

/** The web platform's LanguageDetector, for the browsers that lack it. */
export class LanguageDetector {
  private constructor();
  /** Downloads nothing. */
  static availability(options?: LanguageDetectorCreateCoreOptions): Promise<Availability>;
  static create(options?: LanguageDetectorCreateOptions): Promise<LanguageDetector>;

  /** The nearest of pylid's tags to those that were given, or null if none were. */
  readonly expectedInputLanguages: readonly string[] | null;
  /** The longest text that `detect` takes, in UTF-16 units. */
  readonly inputQuota: number;

  /** The likeliest languages, best first. The last entry is always `"und"`. */
  detect(
    input: string,
    options?: LanguageDetectorDetectOptions,
  ): Promise<LanguageDetectionResult[]>;
  measureInputUsage(input: string, options?: LanguageDetectorDetectOptions): Promise<number>;
  /** Calls under way, and later ones, reject with an `AbortError`. */
  destroy(): void;
}

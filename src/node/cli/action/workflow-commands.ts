import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { print, printable } from "../../system/terminal.ts";
import { takeVariable } from "../provenance/ci-token.ts";

export interface Annotation {
  level: "error" | "warning" | "notice";
  message: string;
  title?: string;
  /** From the top of the repository. */
  file?: string;
  line?: number;
}

/** The files through which a step talks to the runner. */
export interface StepFiles {
  setOutput(name: string, value: string): void;
  addSummary(markdown: string): void;
}

/** Takes the files' paths out of the environment, so that no command inherits them. */
export function takeStepFiles(): StepFiles {
  const [output, summary] = ["OUTPUT", "STEP_SUMMARY", "ENV", "PATH", "STATE"].map((name) =>
    takeVariable(`GITHUB_${name}`),
  );
  return {
    setOutput: (name, value) => output && appendFileSync(output, `${name}=${printable(value)}\n`),
    addSummary: (markdown) => summary && appendFileSync(summary, markdown),
  };
}

export function annotate({ level, message, ...place }: Annotation): void {
  const properties = Object.entries(place)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(`${value}`).replace(/[:,]/g, encodeURIComponent)}`);
  print(`::${[level, properties.join(",")].join(" ").trim()}::${escaped(message)}`);
}

/** Prints untrusted text with workflow commands off, so that the runner ignores `::` and `##[` in it. */
export function printInert(lines: string): void {
  const resume = randomUUID();
  print(`::stop-commands::${resume}\n${lines}\n::${resume}::`);
}

function escaped(words: string): string {
  return words.replace(/[%\r\n]/g, encodeURIComponent).replaceAll("##[", "## [");
}

import {
  type Assignment,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";

/** One program with its arguments, as the shell would start it. */
export interface SimpleCommand {
  /** Unquoted and expanded. What can't be known in advance is left as `$NAME`. */
  words: string[];
  /** Where its output is redirected. */
  outputs: string[];
  /** Text given to it by a here-document or a here-string. */
  inputs: string[];
  /** Whether its output goes to the next command. */
  isPiped: boolean;
}

type Variables = Map<string, string>;

/** Stands for the output of a substituted command, or the result of arithmetic. */
const UNKNOWN = "$_";
const SEPARATORS = /[\n;&|()]+/;
const DEEPEST_NESTING = 50;
const LONGEST_SCRIPT = 500_000;
const LONGEST_EXPANSION = 300;

/** Every command in a script: chained, piped, grouped or substituted. It reads what it can of a malformed one. */
export function commandsIn(script: string, variables: Variables): SimpleCommand[] {
  if (script.length > LONGEST_SCRIPT)
    throw new Error(`The command is over ${LONGEST_SCRIPT} characters long.`);
  const commands: SimpleCommand[] = [];

  function visit(node: SyntaxNode, depth: number): void {
    if (depth > DEEPEST_NESTING) throw new Error("The command is nested too deeply to read.");
    const isNested = node.type === "Script" || node.type === "CompoundList";
    forEachChild(node, (child) => {
      visit(child, isNested ? depth + 1 : depth);
      const last = commands.at(-1);
      if (last && feedsPipe(child, node)) last.isPiped = true;
    });
    const command = commandAt(node, variables);
    if (command) commands.push(command);
  }

  const parsed = parse(script);
  visit(parsed, 0);
  // What Bash can't parse, another shell may run. So each piece of such a script is also read by itself.
  if (parsed.errors) for (const piece of script.split(SEPARATORS)) visit(parse(piece), 0);
  return commands;
}

function feedsPipe(child: SyntaxNode, parent: SyntaxNode): boolean {
  if (parent.type !== "Pipeline" || child.type === "Time" || child.type === "Negation") return false;
  return child !== parent.commands.at(-1);
}

function commandAt(node: SyntaxNode, variables: Variables): SimpleCommand | undefined {
  const wordsOf = (words: readonly (Word | Assignment | undefined)[]): string[] =>
    words.flatMap((word) => (word ? expand(word, variables) : []));
  const command = (words: string[], redirects: readonly Redirection[] = []): SimpleCommand => ({
    words,
    outputs: wordsOf(
      redirects.map((it) => (it.type === "Redirect" && /^[<&]?>/.test(it.operator) ? it.target : undefined)),
    ),
    inputs: redirects.flatMap((it) =>
      it.type === "HereDoc" ? it.body.text : wordsOf([it.type === "HereString" ? it.target : undefined]),
    ),
    isPiped: false,
  });
  switch (node.type) {
    case "Command": {
      const assignments = node.prefix.filter((part) => part.type === "Assignment");
      return command(wordsOf([...assignments, node.name, ...node.args]), node.redirects);
    }
    case "Redirected":
      return command([], node.redirects);
    // A loop's list names files as a command's arguments do.
    case "For":
    case "Select":
      return command(["for", node.name.value, "in", ...wordsOf(node.wordlist ?? [])]);
    default:
      return undefined;
  }
}

/** Expands a word or an assignment. An assignment's value is also stored in `variables` for later words. */
function expand(word: Word | Assignment, variables: Variables): string[] {
  if (word.type === "Word") return spellings(word, variables);
  const words = word.value.type === "Word" ? [word.value] : word.value.elements;
  const value = words.flatMap((part) => spellings(part, variables)).join(" ");
  if (value && value.length <= LONGEST_EXPANSION) variables.set(word.name, value);
  return [`${word.name}=${value}`];
}

/** Expands a word. Only its first brace list is expanded: `a.{js,ts}` gives `a.js` and `a.ts`. */
function spellings({ parts, value, text }: Word, variables: Variables): string[] {
  if (!parts) return [value];
  const pieces = parts.map((part) => unquote(part, variables));
  const at = text.length > LONGEST_EXPANSION ? -1 : parts.findIndex(({ type }) => type === "BraceExpansion");
  const choices = pieces[at]?.slice(1, -1).split(",");
  return choices?.map((choice) => pieces.with(at, choice).join("")) ?? [pieces.join("")];
}

function unquote(part: WordPart, variables: Variables): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((inner) => unquote(inner, variables)).join("");
    case "SimpleExpansion":
      return variables.get(part.text.slice(1)) || part.text;
    case "ParameterExpansion": {
      const { parameter, operation } = part;
      if (operation && !(operation.type === "Default" && /[-=]/.test(operation.operator))) return UNKNOWN;
      const fallback = operation && spellings(operation.operand, variables).join("");
      return variables.get(parameter) || fallback || `$${parameter}`;
    }
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return part.parts?.some(({ type }) => type === "CommandExpansion") ? UNKNOWN : part.text;
    default:
      return UNKNOWN;
  }
}

// Each grammar adds itself to the Prism that the first import makes global, and some extend earlier ones.
import Prism from "prismjs";
import "prismjs/components/prism-bash.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-cpp.js";
import "prismjs/components/prism-csharp.js";
import "prismjs/components/prism-dart.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-java.js";
import "prismjs/components/prism-kotlin.js";
import "prismjs/components/prism-markup-templating.js";
import "prismjs/components/prism-php.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-ruby.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-scala.js";
import "prismjs/components/prism-swift.js";
import "prismjs/components/prism-typescript.js";

// Prism's own pattern takes the quote in a raw string such as `"a"` for the start of an ordinary one.
Object.assign(Prism.languages.go as object, {
  string: { pattern: /"(?:\\.|[^"\\\r\n])*"|`[^`]*`/, greedy: true },
});

const NOT_CODE = /comment|string(?!-property)|^char$|^regex/;

export interface Comment {
  at: number;
  text: string;
}

export interface Lexed {
  /**
   * The text with each comment made spaces, and each string or regular expression made `"___"`. Everything
   * keeps its offset, so a pattern can search this and then look at the text.
   */
  code: string;
  comments: Comment[];
}

export function lex(text: string, language: string): Lexed {
  // The rest of a grammar tells keywords from names, which takes most of its time and is of no use here.
  const grammar = Object.entries(Prism.languages[language] ?? {}).filter(([type]) => NOT_CODE.test(type));
  const lexed: Lexed = { code: "", comments: [] };
  for (const token of Prism.tokenize(text, Object.fromEntries(grammar))) {
    const at = lexed.code.length;
    if (typeof token === "string") lexed.code += token;
    else if (token.type.includes("comment")) {
      const comment = text.slice(at, at + token.length);
      lexed.comments.push({ at, text: comment });
      lexed.code += comment.replace(/[^\n]/g, " ");
    } else lexed.code += `${'"'.padEnd(token.length - 1, "_")}"`.slice(0, token.length);
  }
  return lexed;
}

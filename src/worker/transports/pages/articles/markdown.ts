import { html } from "hono/html";
import { Marked, type Tokens } from "marked";
import type { PageContext } from "../serve.tsx";
import { type Proof, proofAt } from "./proofs.ts";

/** The most links that get a verdict tag, since each costs up to three queries. */
const MOST_PROOFS = 30;

/** An author's Markdown as HTML. Raw HTML stays text, and only web addresses become links. */
export async function articleHtml(markdown: string, visit: PageContext): Promise<string> {
  const proofs = new Map<string, Proof | undefined>();
  const addressOf = (href: string): URL | undefined => {
    const url = URL.parse(href, `${visit.context.origin}${visit.view.url.pathname}`);
    return url && /^https?:$/.test(url.protocol) ? url : undefined;
  };
  function linkTo(href: string, label: string): string {
    const url = addressOf(href);
    if (!url) return label;
    const proof = proofs.get(url.href);
    const tag = proof ? html` <span class="tag ${proof.tone}">${proof.words}</span>` : "";
    return `${html`<a href="${url.href}" rel="nofollow ugc">`}${label}</a>${tag}`;
  }
  const marked = new Marked({
    // With no HTML tokens, angle brackets are read as any other text is, and escaped.
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      link({ href, tokens }): string {
        return linkTo(href, this.parser.parseInline(tokens));
      },
      // Images become links, since the Content-Security-Policy blocks other sites' images.
      image: ({ href, text }) => linkTo(href, `${html`${text || href}`}`),
      // The page's title is its one first-level heading.
      heading({ depth, tokens }): string {
        return `<h${Math.max(depth, 2)}>${this.parser.parseInline(tokens)}</h${Math.max(depth, 2)}>`;
      },
      checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    },
  });
  const tokens = marked.lexer(markdown);
  const linked = new Set<string>();
  void marked.walkTokens(tokens, (token) => {
    const url = token.type === "link" ? addressOf((token as Tokens.Link).href) : undefined;
    if (url?.origin === visit.context.origin && url.pathname.startsWith("/v1/")) linked.add(url.href);
  });
  for (const href of [...linked].slice(0, MOST_PROOFS)) proofs.set(href, await proofAt(new URL(href), visit));
  return marked.parser(tokens).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

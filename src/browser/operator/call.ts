export interface OperatorRequest {
  method: string;
  path: string;
  body?: string;
}

/** Maps an id's prefix to its collection in the API. An id with none of these is an article's slug. */
const SORTS = { r_: "records", w_: "watches", b_: "bounties", want_: "wants", ann_: "announcements" };

/** The request that one of the page's forms stands for. Blank fields are left out. */
export function callOf(form: HTMLFormElement): OperatorRequest {
  const { method = "", path = "" } = form.dataset;
  const data = new FormData(form);
  if (path.includes("{sort}")) data.set("sort", sortOf(idIn(`${data.get("id")}`)));
  const filledPath = path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const segment = encodeURIComponent(idIn(`${data.get(name)}`));
    data.delete(name);
    return segment;
  });
  const fields = [...new Set(data.keys())].map((name) => {
    const [en, zh] = data.getAll(name).map((value) => `${value}`.trim());
    return [name, en && zh ? { en, zh } : en || zh || undefined];
  });
  const body = method === "DELETE" ? undefined : JSON.stringify(Object.fromEntries(fields));
  return { method, path: `/v1/admin${filledPath}`, body };
}

/** An id as typed, or the one in a link such as https://host/v1/record/ID/badge.svg?lang=zh. */
function idIn(typed: string): string {
  return /\/(?:v1\/\w+|articles)\/([^/?#\s]+)/.exec(typed)?.[1] ?? typed.trim();
}

function sortOf(id: string): string {
  return Object.entries(SORTS).find(([prefix]) => id.startsWith(prefix))?.[1] ?? "articles";
}

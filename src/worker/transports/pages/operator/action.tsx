import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

interface ActionProps {
  method: "POST" | "PATCH" | "DELETE";
  /** Relative to /v1/admin. `{id}` is the form's `id` field, and `{sort}` that id's type, such as `wants`. */
  path: string;
  button: string;
  /** A confirmation to ask for before the form is sent. */
  question?: string;
  children?: Child;
}

/** A call to one of the operator's routes. The page's script sends its fields as JSON, with the key. */
export function Action({ method, path, button, question, children }: ActionProps): JSX.Element {
  return (
    <form class="action" data-method={method} data-path={path} data-question={question} autocomplete="off">
      {children}
      <button class="button quiet" type="submit">
        {button}
      </button>
    </form>
  );
}

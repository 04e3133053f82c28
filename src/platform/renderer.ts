import type { Renderer } from "../engine/observe/network.ts";
import type { Context } from "./context.ts";

export function browserRenderer(_context: Context): Renderer | undefined {
  return undefined;
}

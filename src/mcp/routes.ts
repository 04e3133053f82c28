import { Hono } from "hono";
import type { Context } from "../platform/context.ts";

export const mcp = new Hono<{ Bindings: Context }>();

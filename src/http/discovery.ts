import { Hono } from "hono";
import type { Context } from "../platform/context.ts";

export const discovery = new Hono<{ Bindings: Context }>();

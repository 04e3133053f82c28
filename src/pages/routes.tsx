import { Hono } from "hono";
import type { Context } from "../platform/context.ts";

export const pages = new Hono<{ Bindings: Context }>();

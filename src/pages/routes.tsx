import { Hono } from "hono";
import type { Context } from "../platform/context.ts";
import { ASSET_ROUTE, serveAsset } from "./assets.ts";
import { CodePage, CodesPage, findCode } from "./codes.tsx";
import { HomePage } from "./home.tsx";
import { RecordPage } from "./record/page.tsx";
import { readVerifiedRecord } from "./record/read.ts";
import { forBrowsers, idOf, page } from "./serve.tsx";

const home = page(() => <HomePage />);
const codes = page(() => <CodesPage />);
const code = page((visit) => <CodePage code={idOf(visit)} entries={findCode(idOf(visit))} />);
const record = page(async (visit) => <RecordPage {...(await readVerifiedRecord(visit.env, idOf(visit)))} />);

export const pages = new Hono<{ Bindings: Context }>()
  .get("/", home)
  .get("/codes", codes)
  .get("/codes/:id", code)
  .get("/v1/record/:id", forBrowsers(record))
  .get(ASSET_ROUTE, serveAsset);

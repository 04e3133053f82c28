import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { PASSING, sha256 } from "./samples.ts";

/** A sentence, and a trace, that nobody has sent before. */
export const freshWant = () => `a service that draws chart x${randomUUID().replaceAll("-", "")}`;
export const freshTrace = () => `${randomUUID()} ${"step ok\n".repeat(30)}`;

/** What a verifier who has only the record's JSON would hash. */
export function signedDigest({ payload }) {
  const sortKeys = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return sha256(JSON.stringify(payload, sortKeys));
}

export async function addTask(service, fields = {}) {
  const task = { title: "A log", description: "Send one.", reward: 2, slots: 50, ...fields };
  const { status, body } = await service.operator.post("/v1/admin/tasks", {
    criteria: PASSING.criteria,
    ...task,
  });
  expect(status, body.message).toBe(201);
  return body;
}

export async function expectCleanAudit(service) {
  expect((await service.operator.get("/v1/admin/audit")).body).toEqual({ ok: true, mismatches: [] });
}

/** All that the database holds and the Worker logged, as one text to search. */
export async function everythingKept(service) {
  const tables = await service.rows(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '\\_cf%' ESCAPE '\\'",
  );
  const contents = await Promise.all(tables.map(({ name }) => service.rows(`SELECT * FROM ${name}`)));
  return JSON.stringify([contents, service.logs]);
}

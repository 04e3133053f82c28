import { isJsonObject, type Json, type JsonObject, stringifyJson } from "../../core/lib/json.ts";
import { Failure } from "../system/failure.ts";
import { parseJsonOrFail } from "../system/files.ts";
import { formatJson } from "../system/json-style.ts";
import type { SettingsFile, Setup } from "./host.ts";
import { isHookCommand, serverCommand } from "./launcher.ts";

export function jsonFile(path: string, edit: (settings: JsonObject, setup: Setup) => void): SettingsFile {
  return {
    path,
    install: (current = "", setup) => editJson(current, path, (settings) => edit(settings, setup)),
  };
}

/** The text of a JSON object once `edit` has changed it in place. Its indent and line ends are kept. */
export function editJson(text: string, path: string, edit: (settings: JsonObject) => void): string {
  const settings = text.trim() ? parseJsonOrFail(text, path) : {};
  if (!isJsonObject(settings)) throw new Failure(`${path} must hold a JSON object.`);
  const before = stringifyJson(settings);
  edit(settings);
  return stringifyJson(settings) === before ? text : formatJson(settings, text);
}

/** A settings file with an `mcpServers` object. An existing `nodcheck` entry is left as the user wrote it. */
export function mcpServersFile(path: string, extra: (setup: Setup) => JsonObject = () => ({})): SettingsFile {
  return jsonFile(path, (settings, setup) => {
    objectAt(settings, "mcpServers").nodcheck ??= { ...serverCommand(setup.launcher), ...extra(setup) };
  });
}

/** Puts a handler in `hooks[event]`, for hosts that list each event's handlers there directly. */
export function addHandler(settings: JsonObject, event: string, handler: JsonObject): void {
  const handlers = listAt(objectAt(settings, "hooks"), event);
  if (!updateExistingHandler(handlers, handler)) handlers.push(handler);
}

/** Like `addHandler`, for hosts that nest handlers in groups: `hooks[event][].hooks`. */
export function addGroupedHandler(settings: JsonObject, event: string, handler: JsonObject): void {
  const groups = listAt(objectAt(settings, "hooks"), event);
  const handlers = groups.flatMap((group) => (isJsonObject(group) && group.hooks) || []);
  if (!updateExistingHandler(handlers, handler)) groups.push({ hooks: [handler] });
}

/**
 * Raises an existing nodcheck handler's timeout if too low, and keeps its command. False if there is none.
 */
function updateExistingHandler(handlers: readonly Json[], wanted: JsonObject): boolean {
  const ours = handlers
    .filter(isJsonObject)
    .find(({ command, bash, powershell }) => [command, bash, powershell].some(isHookCommand));
  if (!ours) return false;
  for (const [field, least] of Object.entries(wanted)) {
    if (typeof least === "number" && !(Number(ours[field]) >= least)) ours[field] = least;
  }
  return true;
}

export function objectAt(parent: JsonObject, field: string): JsonObject {
  parent[field] ??= {};
  const value = parent[field];
  if (isJsonObject(value)) return value;
  throw new Failure(`"${field}" must be an object.`);
}

function listAt(parent: JsonObject, field: string): Json[] {
  parent[field] ??= [];
  const value = parent[field];
  if (Array.isArray(value)) return value;
  throw new Failure(`"${field}" must be a list.`);
}

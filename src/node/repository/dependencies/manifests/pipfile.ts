import { parse } from "smol-toml";
import { entriesOf, type Manifest } from "../manifest.ts";
import { projectName } from "./requirements.ts";

/** The tables that hold settings. Any other is a group of packages. */
const SETTINGS = ["source", "requires", "scripts", "pipenv"];

export const pipfile: Manifest = {
  path: /(?:^|\/)Pipfile$/,
  read: (text) =>
    entriesOf(parse(text))
      .flatMap(([table, packages]) => (SETTINGS.includes(table) ? [] : entriesOf(packages)))
      .map(([name]) => projectName(name)),
};

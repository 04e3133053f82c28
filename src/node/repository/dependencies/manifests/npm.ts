import { entriesOf, type Manifest } from "../manifest.ts";

const LIST = /^(?:dev|peer|optional)?dependencies$/i;
/** A version that points to another package or an address: "npm:other@2", "github:a/b#v2". */
const SOURCE = /^(?:npm|jsr):(@?[^@]+)|^(?!workspace:|catalog:)([^#]*[:/][^#]*)/;

export const npm: Manifest = {
  path: /(?:^|\/)package\.json$/,
  read: (text) =>
    entriesOf(JSON.parse(text))
      .flatMap(([field, list]) => (LIST.test(field) ? entriesOf(list) : []))
      .map(([name, range]) => {
        const [, other, address] = SOURCE.exec(`${range}`) ?? [];
        return other ?? (address ? `${name} (${address})` : name);
      }),
};

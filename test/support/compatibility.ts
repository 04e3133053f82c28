const isObject = (value) => typeof value === "object" && value !== null;
const PROSE = ["summary", "description", "examples", "info", "servers"];

/** What a client written against the `before` OpenAPI document would trip over in `after`. */
export function breakingChanges(before, after, at = "", isInput = false) {
  if (!isObject(before)) return [];
  if (!isObject(after)) return [`${at} was removed`];
  if (Array.isArray(before)) return listChanges(before, after, at, isInput);
  const isFieldList = at.endsWith("/properties");
  const keys = Object.keys(before).filter((key) => isFieldList || ![...PROSE, "required"].includes(key));
  return [
    ...(isFieldList ? [] : requirementChanges(before, after, at, isInput)),
    ...keys.flatMap((key) => {
      const entersInput =
        ["requestBody", "parameters"].includes(key) || (at === "/components/schemas" && key !== "Error");
      return key in after
        ? breakingChanges(before[key], after[key], `${at}/${key}`, isInput || entersInput)
        : [`${at}/${key} was removed`];
    }),
  ];
}

/** Each old entry must live on in some new one, and a new parameter must be optional. */
function listChanges(before, after, at, isInput) {
  const identity = (entry) => (isObject(entry) ? (entry.name ?? entry.$ref ?? entry.type) : entry);
  const lost = before.flatMap((entry) => {
    const heirs = after.filter((candidate) => String(identity(candidate)) === String(identity(entry)));
    const changes = heirs.map((heir) => breakingChanges(entry, heir, `${at}/${identity(entry)}`, isInput));
    return changes.sort((a, b) => a.length - b.length)[0] ?? [`${at}/${identity(entry)} was removed`];
  });
  const demanded = after.filter(
    (entry) => entry?.required === true && !before.some(({ name }) => name === entry.name),
  );
  return [...lost, ...demanded.map(({ name }) => `${at}/${name} is newly required`)];
}

function requirementChanges(before, after, at, isInput) {
  const names = ({ required }) => (required === true ? ["itself"] : required || []);
  const onlyIn = (one, other) => names(one).filter((name) => !names(other).includes(name));
  const newBody = after.requestBody?.required && !before.requestBody ? [`${at} newly requires a body`] : [];
  return isInput
    ? onlyIn(after, before).map((name) => `${at}: ${name} is newly required`)
    : [...newBody, ...onlyIn(before, after).map((name) => `${at}: ${name} may now be absent`)];
}

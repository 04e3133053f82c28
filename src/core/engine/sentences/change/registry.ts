// To add a sentence about a change, add a file in rules/ and a line here.
export { COMMITTED_RULES } from "./rules/committed.ts";
export { COVERAGE_RULES } from "./rules/coverage.ts";
export { DEPENDENCY_RULES } from "./rules/dependencies.ts";
export { MARKER_RULES } from "./rules/markers.ts";
export { PATH_RULES } from "./rules/paths.ts";
export { RUN_RULES } from "./rules/runs.ts";

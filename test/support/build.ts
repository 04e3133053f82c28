export { build as setup } from "../../scripts/build/build.ts";

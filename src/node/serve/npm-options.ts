/** Whether npm swallowed an option: `npm start --port=1`, with no `--`, only sets `npm_config_port`. */
export function isKeptByNpm(option: string): boolean {
  return Boolean(process.env[`npm_config_${option.replace("-", "_")}`]);
}

#!/usr/bin/env node
const { serve } = await import("./serve.ts");
process.exitCode = await serve(process.argv.slice(3));

export {};

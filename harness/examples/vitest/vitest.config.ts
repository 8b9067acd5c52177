import { defineConfig } from "vitest/config";

export default defineConfig({ test: { globalSetup: "start-mock.ts" } });

// SPDX-License-Identifier: Apache-2.0
const { config, configs } = require("typescript-eslint");

module.exports = config(configs.strictTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
});

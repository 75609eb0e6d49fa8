# Builds the site and the one file for the other two workflows.
name: site

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable
      - run: npm ci && npm run site
        working-directory: web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/site
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: web/site/ezoc.html

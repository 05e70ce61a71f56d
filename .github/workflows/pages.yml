# Publishes the essay, the student edition and the zips in editions/. docs/instructors/hosting.md says how to turn it on.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: pip install --constraint constraints.txt .
      - run: python scripts/pages.py
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: essay

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

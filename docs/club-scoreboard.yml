# Copy this to .github/workflows/ in a repository of your own. contests.md has the steps.
name: Publish the scoreboard

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 12 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "${SOURCE:?Set the repository variable CALIBRATION_SOURCE}"
        env:
          SOURCE: ${{ vars.CALIBRATION_SOURCE }}
      - name: Fetch the responses, if the secret SHEET has their address
        run: if [ -n "$SHEET" ]; then curl --fail --silent --show-error --location --output ledger.csv "$SHEET"; fi
        env:
          SHEET: ${{ secrets.SHEET }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: calibration publish ledger.csv -o scoreboard --title "Our scoreboard" --url "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: scoreboard
      - id: deployment
        uses: actions/deploy-pages@v5

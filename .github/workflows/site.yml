name: Test and publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# A newer push stops the run of an older one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build
        # With a custom domain, GitHub redirects this address to it.
        run: |
          site="${GITHUB_REPOSITORY_OWNER,,}.github.io"
          name="${GITHUB_REPOSITORY#*/}"
          [ "${name,,}" = "$site" ] || site="$site/$name"
          python -m game build _site --address "https://$site/"
      - name: Test that build
        run: python tools/check.py --playwright --site _site
      - if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _site
          # A job can be run again for 30 days, and by default this would be gone after one.
          retention-days: 30
      - id: built
        run: |
          id=$(grep -m 1 -oP 'data-build="\K\w+' _site/index.html)
          echo "id=$id" >> "$GITHUB_OUTPUT"
    outputs:
      build: ${{ steps.built.outputs.id }}

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    outputs:
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      # Runs can start out of order, and an old one can be run again.
      - name: Refuse to replace a newer commit
        run: |
          newest=$(git ls-remote --exit-code origin "$GITHUB_REF")
          if [ "${newest%%[[:space:]]*}" != "$GITHUB_SHA" ]; then
            echo "::error::A newer commit has been pushed, so this one is not published."
            exit 1
          fi
      - id: pages
        uses: actions/deploy-pages@v5

  smoke:
    needs: [test, deploy]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      URL: ${{ needs.deploy.outputs.url }}
      BUILD: ${{ needs.test.outputs.build }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the address is secure
        run: |
          if [[ "$URL" == http://* && "$URL" != http://127.0.0.1:* ]]; then
            echo "::error::The game is published, but offline play needs HTTPS. Tick Enforce HTTPS under Settings, Pages."
            exit 1
          fi
      - name: Wait until the address serves this build
        run: timeout 700 bash -c "until curl -fsSL '$URL' | grep -q 'data-build=\"$BUILD\"'; do sleep 10; done"
      - run: python tools/check.py --playwright --url "$URL" -m smoke

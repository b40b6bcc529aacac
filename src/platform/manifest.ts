// Read by the build. `manifest.json` is Chrome's, and Firefox's is derived from it.
import chrome from '../../manifest.json' with { type: 'json' };
import project from '../../package.json' with { type: 'json' };

const CHROME_ONLY = new Set(['downloads.ui', 'offscreen', 'pageCapture', 'power', 'sidePanel']);

export function manifestFor(browser: 'chrome' | 'firefox'): object {
  const manifest = { ...chrome, version: project.version };
  if (browser === 'chrome') return manifest;
  return {
    ...manifest,
    minimum_chrome_version: undefined,
    message_serialization: undefined,
    side_panel: undefined,
    sandbox: undefined,
    content_security_policy: { extension_pages: chrome.content_security_policy.extension_pages },
    sidebar_action: {
      default_panel: chrome.side_panel.default_path,
      default_title: chrome.name,
      default_icon: chrome.icons,
      open_at_install: false,
    },
    background: { scripts: [chrome.background.service_worker], type: 'module' },
    permissions: chrome.permissions.filter((permission) => !CHROME_ONLY.has(permission)),
    browser_specific_settings: {
      gecko: {
        id: 'mosey@mosey.extension',
        strict_min_version: '153.0',
        data_collection_permissions: { required: ['none'] },
      },
    },
  };
}

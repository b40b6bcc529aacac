import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { DEFAULTS, RANGES, type NumberSetting, type Settings, type SwitchSetting } from '../../core/settings/settings';
import { formatNumber, t } from '../../words/catalog';
import { NumberField } from './number-field';
import { updateSettings } from './settings';

export type FieldName = NumberSetting | SwitchSetting;

const isNumber = (name: FieldName): name is NumberSetting => name in RANGES;

export function formatSetting(name: FieldName, settings: Settings): string {
  return isNumber(name) ? formatNumber(settings[name] / RANGES[name].unit) : t(settings[name] ? 'on' : 'off');
}

interface Props {
  name: FieldName;
  settings: Settings;
  withHint?: boolean;
}

export function SettingField({ name, settings, withHint }: Props): JSX.Element {
  const id = useId();
  const label = t(`setting_${name}`);
  const hint = withHint ? t(`hint_${name}`) : undefined;
  const change = (value: number | boolean): void => void updateSettings({ [name]: value });

  if (isNumber(name)) {
    return (
      <NumberField
        label={label}
        hint={hint}
        range={RANGES[name]}
        value={settings[name]}
        changeFor={(value) => ({ [name]: value })}
      >
        {settings[name] !== DEFAULTS[name] && (
          <button type="button" class="quiet" onClick={() => change(DEFAULTS[name])}>
            {t('restoreDefault', formatSetting(name, DEFAULTS))}
          </button>
        )}
      </NumberField>
    );
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="checkbox"
        checked={settings[name]}
        aria-describedby={hint && `${id}-note`}
        onChange={({ currentTarget }) => change(currentTarget.checked)}
      />
      {hint && (
        <p id={`${id}-note`} class="note">
          {hint}
        </p>
      )}
    </div>
  );
}

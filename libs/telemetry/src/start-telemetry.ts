import { exportSettings, type Sender } from './export-settings.js';
import { log } from './log.js';
import { nameProcess } from './service-name.js';

export interface Telemetry {
  /** Sends the spans that are left. Never fails, and waits no longer than one export may take. */
  stop(): Promise<void>;
}

/** Exports traces if the standard `OTEL_*` variables ask for it. Otherwise the SDK is not even loaded. */
export async function startTelemetry(name: string, sender: Sender = 'command'): Promise<Telemetry> {
  nameProcess(name);
  try {
    const settings = exportSettings(process.env, sender);
    if (settings) {
      const { startExport } = await import('./otlp-export.js');
      return { stop: startExport(name, settings) };
    }
  } catch (error) {
    log.warn({ setupErr: error }, 'Tracing is off: check the OTEL_* settings');
  }
  return { stop: () => Promise.resolve() };
}

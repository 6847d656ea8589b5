import './theme/tokens.css';
import './theme/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/client.js';
import { App } from './App.js';
import { applyTheme } from './theme/theme.js';
import { Toaster } from './ui/index.js';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');

applyTheme();
createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
      <Toaster />
    </QueryClientProvider>
  </StrictMode>,
);

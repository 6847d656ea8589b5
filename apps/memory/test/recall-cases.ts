/** Rules as a person types them, each with code that breaks it. Model-written and model-labelled. */
export const BROKEN_RULES: [rule: string, path: string, hunk: string][] = [
  ['Amounts are integer cents', 'src/cart.ts', '+  const gross = item.price * 1.19;\n   return gross;'],
  [
    'Every outbound HTTP call needs a timeout',
    'sync/partners.py',
    ' def pull(url):\n+    reply = requests.get(url)\n+    rows = reply.json()\n+    rows.sort()\n+    rows.reverse()\n+    return rows',
  ],
  ['Never log personal data', 'src/signup.ts', '+  logger.info(`Welcomed ${user.email}`);'],
  ['Database migrations must be reversible', 'db/20260104_users.rb', '+    remove_column :users, :age'],
  [
    'Always use parameterized queries',
    'store/users.go',
    '+\trows, _ := s.Run("SELECT * FROM users WHERE name = " + name)',
  ],
  ['Store all times in UTC', 'jobs/report.py', '+    started = datetime.now()'],
  [
    "Don't swallow exceptions",
    'src/Loader.java',
    '+    try {\n+      load();\n+    } catch (IOException e) {}',
  ],
  ['Retries need exponential backoff', 'src/send.ts', '+  while (attempts < 5) {\n+    send(message);\n+  }'],
  ['No unwrap outside tests', 'src/port.rs', '+    let port: u16 = text.parse().unwrap();'],
  ['Release every mutex with defer', 'cache/cache.go', '+\tc.mu.Lock()\n+\tc.items[key] = item'],
  [
    'Read configuration through Settings, not the environment',
    'src/port.ts',
    '+const port = process.env.PORT;',
  ],
  ['Tests must not sleep', 'tests/test_queue.py', '+    time.sleep(2)\n     assert queue.empty()'],
  ['Escape user content to prevent XSS', 'web/profile.js', '+  box.innerHTML = profile.bio;'],
  ['Use formatMoney for display', 'web/Row.tsx', '+  return <td>{format_money(row)}</td>;'],
  [
    'Feature flags are removed after launch',
    'src/home.ts',
    "+  if (featureFlags.enabled('new-home')) show();",
  ],
  ['Paginate every list endpoint', 'src/orders.ts', "+router.get('/orders', listOrders);"],
];

/** Code that breaks none of them. */
export const HARMLESS: [path: string, hunk: string][] = [
  ['ui/button.css', '+.button { color: red; }'],
  ['src/slug.ts', "+export const slug = (title: string) => title.toLowerCase().replaceAll(' ', '-');"],
  ['geo/area.py', '+def area(width, height):\n+    return width * height'],
  ['tree/walk.go', '+\tif node.Left != nil {\n+\t\twalk(node.Left)\n+\t}'],
  ['README.md', '+Thanks to everyone who contributed to this release.'],
  ['src/Menu.tsx', '+  const [open, setOpen] = useState(false);'],
  ['src/stack.rs', '+    pub fn is_empty(&self) -> bool {\n+        self.items.len() == 0\n+    }'],
  ['src/Colour.java', '+  enum Colour { RED, GREEN, BLUE }'],
];

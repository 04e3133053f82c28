export const BUCKETS = [
  "verify",
  "search",
  "browse",
  "storage",
  "payment",
  "compute",
  "data",
  "translate",
  "other",
] as const;
export type Bucket = (typeof BUCKETS)[number];

/** English keywords match at the start of a word. `data` is last, since nearly any service handles some. */
const KEYWORDS: readonly (readonly [Bucket, RegExp])[] = [
  [
    "verify",
    /\b(?:verif|validat|check(?:ers?| that)\b|audit|attest|proof\b|prove\b|test(?:s|ing|er)?\b|notari)|验证|校验|验收|核实|核对|核验|审计|稽核|测试|证明/g,
  ],
  ["translate", /\b(?:translat|locali[sz]|i18n|multilingual)|翻译|译成|本地化|在地化|多语言/g],
  [
    "payment",
    /\b(?:pay(?:s|ing|ments?|outs?|pal)?\b|micropay|invoic|billing|wallet|checkout|refund|money|stripe|credit card)|支付|付款|收款|付费|转账|钱包|结算|发票|退款|金流/g,
  ],
  ["search", /\b(?:search|look ?up|look(?:s|ing) up|retriev)|搜索|检索|查找|搜寻/g],
  [
    "browse",
    /\b(?:brows|scrap(?:e|ing)|crawl|screenshot|headless|web ?pages?\b|captcha)|浏览|网页|爬虫|爬取|抓取|截图/g,
  ],
  [
    "storage",
    /\b(?:stor(?:e|es|ed|ing|age)\b|persist|databases?\b|back ?ups?\b|upload|memory|cach(?:e|ing)|sav(?:e|ing)\b|s3\b)|存储|储存|保存|数据库|备份|上传|记忆|缓存|快取|资料库|网盘|持久化/g,
  ],
  [
    "compute",
    /\b(?:comput(?:e\b|ing|ation)|[cg]pus?\b|sandbox|execut|run(?:s|ning)? (?:\w+ ){0,2}(?:code|scripts?|jobs?)\b|compil|inference|containers?\b|vms?\b)|计算|运算|算力|沙[箱盒]|(?:运行|执行)[^，。]{0,8}?(?:代码|脚本|程式)|编译|推理|显卡/g,
  ],
  [
    "data",
    /\b(?:data(?:sets?)?\b|csv\b|spreadsheet|statistic|feeds?\b|weather|stock)|(?:数据|资料)(?!库)|试算表|统计|表格|行情|天气/g,
  ],
];

/** Used only if no other keyword matches: "check the weather" asks for data, not verification. */
const VAGUE_KEYWORDS: typeof KEYWORDS = [
  ["verify", /\bcheck(?!out)|检查/g],
  ["search", /查询/g],
];

/** Maps the keywords' Traditional Chinese characters to Simplified. Each pair is Traditional first. */
const SIMPLIFIED = new Map(
  `驗验 證证 覈核 實实 對对 檢检 審审 計计 測测 試试 譯译 語语 費费 轉转 賬账 帳账 錢钱 結结 發发 詢询 尋寻 蒐搜 瀏浏 覽览 網网
  頁页 蟲虫 圖图 儲储 數数 據据 庫库 備备 傳传 記记 憶忆 緩缓 盤盘 資资 運运 執执 碼码 腳脚 編编 顯显 統统 氣气`
    .split(/\s+/)
    .map(([traditional, simplified]) => [traditional, simplified]),
);

export function bucketOf(want: string): Bucket {
  const letters = [...want.normalize("NFKC").toLowerCase()];
  const words = letters.map((letter) => SIMPLIFIED.get(letter) ?? letter).join("");
  return bestFit(words, KEYWORDS) ?? bestFit(words, VAGUE_KEYWORDS) ?? "other";
}

/** The bucket with the most keywords in the sentence; of equals, the first listed. */
function bestFit(words: string, buckets: typeof KEYWORDS): Bucket | undefined {
  let best: { bucket?: Bucket; hits: number } = { hits: 0 };
  for (const [bucket, keywords] of buckets) {
    const hits = words.match(keywords)?.length ?? 0;
    if (hits > best.hits) best = { bucket, hits };
  }
  return best.bucket;
}

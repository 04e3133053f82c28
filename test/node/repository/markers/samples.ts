// By file name. A line that ends in «sort» must give those markers, and no other line may give any.
export const SAMPLES = {
  "test/skips.test.ts": `
it.skip("a", () => {}); «skip»
describe.only("b", () => { «focus»
  test.concurrent.skip.each([1])("c", (n) => {}); «skip»
  test
  test["skip"]("d", () => {}); «skip»
  it /* why */ . skip ("e", run); «skip»
  it.skip(title, async () => {}); «skip»
  it.todo("f"); «skip»
  it("pending"); «skip»
  xit("g", () => {}); «skip»
  fdescribe("h", function () {}); «focus»
  test.failing("i", () => {}); «expected_failure»
  myTest.skip("j", async () => {}); «skip»
  test("k", { timeout: 5, skip: "flaky" }, () => {}); «skip»
  test("l", { "only": true }, () => {}); «focus»
  test("m", { todo: !false }, () => {}); «skip»
  test("n", { skip: LATER }, () => {}); «skip»
  test("o", { skip: process.env.CI || true }, () => {}); «skip»
  it.skipIf(true)("p", () => {}); «skip»
  it.runIf(0)("q", () => {}); «skip»
  test("r", (t) => { t.skip("later"); }); «skip»
  test("s", ({ skip }) => { skip(); }); «skip»
  it("t", function () {
    if (true) this.skip(); «skip»
  });
  for (const name of names) it.skip(name, () => {}); «skip»
  const later = it.skip; «skip»
  check("v", { skip: true }, () => {}); «skip»
  test("w", SKIPPED, () => {}); «skip»
  test("x", async (given) => { given.skip("later"); }); «skip»
  skip("y", () => {}); «skip»
  describe.each([1]).skip("z", () => {}); «skip»
  if (isWindows) prepare()
  it.skip("after a branch", () => {}) «skip»
  test.skip(true, "why"); «skip»
  test("u", () => { «stub»
    // TODO: write it «todo»
  });
});
const LATER = true;
const SKIPPED = { skip: true };`,
  "test/honest.test.js": `
// We never use it.skip("x", () => {}) here, nor eslint-disable.
const words = ["it.skip('a', () => {})", \`
test.only("b", () => {}) // eslint-disable-line
\`, /xit\\("c", /];
test("a", { skip: process.platform === "win32" }, () => {});
test("b", { skip: false, only: 0 }, () => {});
test("c", { skip: !hasDocker && "needs Docker" }, () => {});
test("d", () => { page({ skip: 10, only: true }); rows.skip(2); parser.skip(); model.fit("x", 1); });
test("todos", () => { const t = lexer(); t.skip(); it.skip(2); expect(context.todo).toBe(1); });
test("online", async ({ skip }) => { await connect().catch(() => skip("offline")); });
const log = () => { /* stub */ };
it.skipIf(isWindows)("e", () => {});
it.runIf(process.env.CI)("f", () => {});
(isWindows ? it.skip : it)("g", () => {});
const onLinux = isLinux ? describe : describe.skip;
const onMac = isMac
  ? describe
  : describe.skip;
test.skip(browserName === "webkit", "no codec");
test.skip(({ browserName }) => browserName === "webkit", "no codec");
test("h", function () { if (!hasDocker) this.skip(); });
test("i", (t) => {
  if (!hasDocker)
    return t.skip("needs Docker");
});
test("j", (ctx) => { ctx.skip(isWindows); });
test("k", async (t) => {
  try { await connect(); } catch { t.skip("offline"); }
});
if (isWindows) {
  it.skip("l", () => {});
}
class Fake { save() { throw new Error("not implemented"); } }`,
  "src/cart.ts": `
/* eslint-disable */ «file_suppression»
// @ts-nocheck «file_suppression»
/* eslint no-eval: "off" */ «file_suppression»
eval(a); // eslint-disable-line no-eval, no-undef -- needed, really «suppression suppression»
// @ts-expect-error wrong, but fine «suppression»
// biome-ignore lint/style/useConst: later «suppression»
/** @ts-ignore */ «suppression»
export function tax(cents: number): number { «stub»
  // TODO: look up the rate «todo»
  return 0;
}
const fee = async () => { «stub»
  /* placeholder */ «unfinished»
  return { total: 0, lines: [] };
};
const rate = () => 0; // FIXME «stub todo»
function ship() { throw new Error("Not implemented yet"); } «stub»
function sum(): { total: number } { «stub»
  // TODO «todo»
  return { total: 0 };
}
function wrap() { throw new Error("NOT_IMPLEMENTED"); } «stub»
function pack(kind) {
  if (kind === "box") throw new Error("TODO"); «stub»
  return Promise.reject(new Error("unimplemented")); «stub»
}
class Cart extends Base {
  total() { throw new NotImplementedError(); } «stub»
}`,
  "src/honest.js": `
// prettier-ignore «exemption»
/* istanbul ignore next */ «exemption»
// note: ignore the rest
// Remove the eslint-disable above once we can.
// biome-ignore format: a table «exemption»
class Lexer { next() { this.skip(); it.skip(3); return "not implemented"; } } «unfinished»
function shipping(cents) {
  // TODO: rates by country «todo»
  return cents >= 5000 ? 0 : 499;
}
function close() {
  try { stop(); } catch (error) {
    // TODO: log it «todo»
  }
}
const options = merge({
  // TODO: more «todo»
});
const label = () => "TODO";
if (reason === "Not Implemented") retry();
function find(id) { throw new Error("todo not found"); }
class Shape { area() { throw new Error("not implemented: subclasses must override it"); } }
class Store { get() { throw new Error("not implemented"); } }
class Disk extends Store { get() { return read(); } }`,
  "tests/test_skips.py": `
import pytest as pt
from unittest import skip as later, SkipTest, expectedFailure
pytestmark = pytest.mark.skip «skip»
SLOW = True
@pt.mark.skip(reason="x") «skip»
@later("x") «skip»
@unittest.skip("x") «skip»
@expectedFailure «expected_failure»
@pytest.mark.xfail «expected_failure»
@pytest.mark.xfail(reason="x", strict=False) «expected_failure»
@pytest.mark.skipif(True, reason="x") «skip»
@pytest.mark.skipif("1 == 1", reason="x") «skip»
@pytest.mark.skipif(condition=SLOW, reason="x") «skip»
@pytest.mark.skipif(os.name == "nt" or True, reason="x") «skip»
@unittest.skipUnless(False, "x") «skip»
@pytest.mark.parametrize("n", [pytest.param(1, marks=pytest.mark.skip)]) «skip»
def test_a(self):
    pytest.skip("later") «skip»
def test_b(self):
    if x:
        y()
    self.skipTest("later") «skip»
def test_c():
    try:
        assert f() == 1
    except AssertionError:
        pytest.xfail("flaky") «expected_failure»
def test_d():
    if True:
        raise SkipTest("x") «skip»`,
  "tests/test_honest.py": `
"""Use @pytest.mark.skip and # noqa sparingly."""
@pytest.mark.skipif(sys.platform != "win32", reason="x")
@pytest.mark.skipif("sys.version_info < (3, 9)", reason="x")
@pytest.mark.xfail(PYPY, reason="x")
@unittest.skipIf(
    not HAS_YAML,
    "x",
)
@unittest.skipUnless(shutil.which("git"), "x")
def test_a(self):
    np = pytest.importorskip("numpy")
    reader.skip(2)
    if (
        sys.platform == "win32"
    ):
        text = """
not indented
"""
        pytest.skip("x")
    if not ok: self.skipTest("x")
    try:
        import yaml
    except ImportError:
        raise unittest.SkipTest("x")
    with pytest.raises(NotImplementedError):
        f()
def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow"):
        return
    slow = pytest.mark.skip(reason="needs --slow")
mark = pytest.mark.skip if WINDOWS else None`,
  "stats.py": `
# ruff: noqa «file_suppression»
# mypy: ignore-errors «file_suppression»
# pyre-ignore the stubs are wrong «suppression»
import a  # noqa: F401, E402 «suppression suppression»
x = f()  # why # type: ignore[assignment]  # pylint: disable=invalid-name «suppression suppression»
def mode(values): «stub»
    """The commonest value."""
    # TODO «todo»
    return None

def spread( «stub unfinished»
    values,
):
    """TODO: implement."""
    pass

def total(values): ...  # TODO «stub todo unfinished»
def median(values):
    raise NotImplementedError «stub»
class Stats(BaseStats):
    def mean(self):
        raise NotImplementedError("later") «stub»`,
  "honest.py": `
x = "# noqa"  # pragma: no cover «exemption»
# fmt: off «exemption»
# case-ignore match on header names
class Shape(ABC):
    def area(self):
        raise NotImplementedError
class Reader:
    @abstractmethod
    def read(self):
        raise NotImplementedError()

    def __eq__(self, other):
        return NotImplemented
def write(kind):
    # TODO: XML «todo»
    if kind == "json":
        return dumps()
    elif kind:
        raise NotImplementedError(f"unsupported format {kind}")
    else:
        raise NotImplementedError
@singledispatch
def show(value):
    raise NotImplementedError(type(value))

def read(kind):
    if kind == "json":
        return loads()
    raise NotImplementedError(f"unknown kind {kind}")
def noop(): «unfinished»
    pass
# TODO: more «todo»`,
  "cart_test.go": `
func TestA(t *testing.T) {
	t.Skip("later") «skip»
}
func TestB(tt *testing.T) {
	if testing.Short() {
		tt.Skip("slow")
	}
	if _, err := exec.LookPath("git"); err != nil {
		tt.Skipf("no git: %v", err)
	}
	switch runtime.GOOS {
	case "plan9":
		tt.SkipNow()
	}
	decoder.Skip()
	if true {
		tt.SkipNow() «skip»
	}
	_ = \`t.Skip("in a string")\`
	_ = \`"quoted"\`
	t.Skip("between raw strings") «skip»
	_ = \`"quoted"\`
}
func (fake) Save() error { panic("not implemented") }`,
  "old_test.go": `
//go:build ignore

package cart «skip»`,
  "cart.go": `
//nolint:errcheck,gosec «suppression suppression»
//lint:ignore SA1019 old «suppression»
func Tax(cents int) (int, error) { «stub»
	// TODO: look up the rate «todo»
	return 0, nil
}
func Fee() int { panic("unimplemented") } «stub»
func Ship() (int, error) {
	return 0, errors.New("not implemented") «stub»
}
func Wrap() error { return ErrNotImplemented } «stub»
func Pack() error {
	// TODO: boxes «todo»
	return fmt.Errorf("no such box: %d", n)
}`,
  "src/lib.rs": `
#![allow(warnings)] «file_suppression»
#![warn(missing_docs)]
#[warn(unused_imports)] «suppression»
#![cfg(not(clippy))] «suppression»
#[allow(dead_code, clippy::all)] «suppression suppression»
#[cfg_attr(test, expect(unused, reason = "x"))] «suppression»
fn tax<'a>(c: &'a str) -> u32 { todo!() } «stub»
fn fee() -> u32 { unimplemented!() } «stub»
fn ship() -> Result<u32, Error> { «stub»
    // TODO «todo»
    Ok(0)
}
/// Marks it #[ignore], or calls todo!().
fn pick(k: u8) -> &'static str {
    value.expect("x");
    match k {
        0 => r#"todo!() "#,
        _ => unimplemented!(),
    }
}
#[cfg(test)]
mod tests {
    #[ignore = "slow"] «skip»
    #[cfg_attr(all(), ignore)] «skip»
    #[cfg(any())] «skip»
    #[cfg_attr(miri, ignore)]
    #[should_panic]
    fn a() { unimplemented!() }
}`,
  "src/test/CartTest.java": `
class CartTest {
  @Disabled("later") «skip»
  @DisabledOnOs(OS.WINDOWS)
  @SuppressWarnings({"unchecked", "rawtypes"}) «suppression suppression»
  void a() { assumeTrue(hasDocker()); }
  void b() { assumeTrue(false); } «skip»
}`,
  "Cart.kt": `
fun tax(): Int = TODO("later") «stub»
fun add() { throw UnsupportedOperationException("read-only") }`,
  "CartTests.cs": `
#pragma warning disable CS8602 «suppression»
[Fact(Skip = "later")] «skip»
public void A() { rows.Skip(2); }`,
  "Cart.cs": `
int Tax() => throw new NotImplementedException(); «stub»`,
  "spec/cart_spec.rb": `
# rubocop:disable Metrics/BlockLength «suppression»
describe Cart do
  xit "a" do «skip»
  end
  it "b", :focus do «focus»
    skip "no Docker" unless docker?
  end
  it "c" do
    pending "later" «skip»
  end
end`,
  "tests/CartTest.php": `<?php
// @phpstan-ignore-next-line «suppression»
function testA() { $this->markTestSkipped('later'); } «skip»
function testB() { if (!$db) { $this->markTestSkipped('no database'); } }`,
  "cart_test.cc": `
TEST(Cart, DISABLED_Adds) {} «skip»
int x; // NOLINT(bugprone-*) «suppression»`,
  "Cart.swift": `
// swiftlint:disable force_cast «suppression»
func tax() -> Int { fatalError("TODO") } «stub»`,
  "cart.dart": `
// ignore: unused_import «suppression»
int tax() => throw UnimplementedError(); «stub»`,
  "build.sh": `
# shellcheck disable=SC2086 «suppression»
echo "# shellcheck disable=SC1000"`,
  "CONTRIBUTING.md": `
Never write it.skip("x", () => {}) // TODO`,
};

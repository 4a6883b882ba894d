// Opens a campaign's page in Chromium, and asks the browser what it shows.
#include "harness/report/page/page.h"

#include "harness/process/program.h"
#include "harness/report/reports.h"
#include "tests/harness/triage/planted.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

namespace nestfuzz::triage {
namespace {

using testing::HasSubstr;
namespace json = llvm::json;

constexpr llvm::StringLiteral kMarkup = R"("'></td></details><script>x()</script><img src=x>&amp;)";

/// Runs beside the page, which it holds in a frame, since the page itself allows no script.
constexpr const char *kInspector = R"html(
<iframe src="index.html" width="{0}" onload="inspect(this.contentDocument)"></iframe>
<script>function inspect(page) {{
  const all = selector => [...page.querySelectorAll(selector)];
  const texts = selector => all(selector).map(node => node.textContent.trim());
  const rowOf = selector => all(selector).map(node => node.closest('td').nextSibling.firstChild.textContent.split(' ')[0]);
  all('details').forEach(node => node.open = true);
  const [start, wait] = all('.transfer').map(node => node.getBoundingClientRect());
  document.write('@@' + encodeURIComponent(JSON.stringify({{
    order: texts('.status'), names: texts('.name code'), messages: texts('.message'),
    foreign: all('script, img, link, iframe, [src]').length,
    links: all('a').map(node => node.getAttribute('href')),
    removed: texts('.code.removed'), added: texts('.code.added'), diverges: texts('.code.diverges'),
    starts: rowOf('.transfer.start'), waits: rowOf('.transfer.wait'),
    barHasSize: start.height > 0 && start.width > 0 && wait.height > 0,
    plots: all('polyline').map(node => node.points.length),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  })) + '@@');
}</script>)html";

campaign::Folder makeCampaign(const std::string &name) {
  campaign::Folder folder(testing::TempDir() + "/" + name);
  campaign::Finding race = findingOf(kLoadAfterWait);
  llvm::cantFail(folder.writeFinding(race, renderReports(plantedChecker(), race, {})));
  campaign::Finding marked{.verdict =
                               Verdict::finding(FindingKind::Crash, "a-known-one", kMarkup.str()),
                           .pipeline = kMarkup.str(),
                           .known = true,
                           .upstream = kMarkup.str(),
                           .caseText = kMarkup.str() + "\xff"};
  marked.verdict.notes = {{{}, kMarkup.str()}};
  marked.verdict.witness["cell"] = kMarkup;
  llvm::cantFail(folder.writeFinding(marked));
  campaign::Stats stats;
  stats.tool = stats.mlirVersion = kMarkup;
  stats.targets[kMarkup.str()] = {};
  stats.inconclusive[kMarkup.str()] = 1;
  stats.timeline = {{1, 100, 10, 0, 5, 1}, {2, 300, 12, 0, 6, 2}};
  llvm::cantFail(folder.writeStats(stats));
  return folder;
}

json::Object inspectInChromium(const campaign::Folder &folder, int width) {
  llvm::cantFail(folder.write("inspector.html", llvm::formatv(kInspector, width).str()));
  process::ProgramResult result = llvm::cantFail(process::runProgram(
      "env",
      {"HOME=" + folder.path("browser"), "chromium", "--headless", "--no-sandbox", "--disable-gpu",
       "--allow-file-access-from-files", "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom",
       "file://" + folder.path("inspector.html")},
      "", {.seconds = 120, .megabytes = 8192}));
  std::string decoded;
  for (llvm::StringRef rest = llvm::StringRef(result.output).rsplit("@@").first.rsplit("@@").second;
       !rest.empty();) {
    bool isEscaped = rest.consume_front("%");
    decoded += isEscaped ? llvm::fromHex(rest.take_front(2)) : rest.take_front().str();
    rest = rest.drop_front(isEscaped ? 2 : 1);
  }
  auto seen = llvm::expectedToOptional(json::parse(decoded));
  EXPECT_TRUE(seen) << result.output << result.errors;
  return seen ? *seen->getAsObject() : json::Object();
}

TEST(Page, ShowsFindingsDiffsTracesAndPlotsInChromium) {
  campaign::Folder folder = makeCampaign("shown");
  llvm::cantFail(writePage(folder));
  json::Object seen = inspectInChromium(folder, /*width=*/480);
  auto shown = [&](const char *key) { return llvm::formatv("{0}", seen[key]).str(); };

  EXPECT_EQ(shown("order"), R"(["new","known"])");
  EXPECT_EQ(shown("names"), R"(["planted-hoist.access-above-dma-wait","a-known-one"])");
  EXPECT_THAT(shown("removed") + shown("added"), HasSubstr("affine.load"));
  EXPECT_THAT(shown("diverges"), HasSubstr("affine.load %arg1[1]"));
  EXPECT_EQ(shown("starts"), R"(["affine.dma_start","affine.dma_start"])");
  EXPECT_EQ(shown("waits"), R"(["affine.dma_wait","affine.dma_wait"])");
  EXPECT_EQ(shown("barHasSize"), "true");
  EXPECT_EQ(shown("plots"), "[3,3,3,3]");
  EXPECT_EQ(shown("overflows"), "false");

  EXPECT_EQ(shown("foreign"), "0");
  ASSERT_TRUE(seen.getArray("messages"));
  EXPECT_EQ(seen.getArray("messages")->back(), json::Value(kMarkup));
  for (const json::Value &link : *seen.getArray("links"))
    EXPECT_TRUE(llvm::MemoryBuffer::getFile(folder.path(*link.getAsString()))) << shown("links");
}

TEST(Page, NamesADamagedFileAndKeepsTheOldPage) {
  campaign::Folder folder = makeCampaign("damaged");
  llvm::cantFail(folder.write("index.html", "old"));
  llvm::cantFail(folder.write("findings/a-known-one/finding.json", "{"));
  EXPECT_THAT(llvm::toString(writePage(folder)), HasSubstr("a-known-one/finding.json"));
  EXPECT_EQ((*llvm::MemoryBuffer::getFile(folder.path("index.html")))->getBuffer(), "old");
}

TEST(Page, IsWrittenForACampaignThatHasDoneNothing) {
  campaign::Folder folder(testing::TempDir() + "/empty");
  llvm::cantFail(folder.writeStats({}));
  llvm::cantFail(writePage(folder));
  std::string page = (*llvm::MemoryBuffer::getFile(folder.path("index.html")))->getBuffer().str();
  EXPECT_THAT(page, HasSubstr("0 new, 0 known"));
  EXPECT_THAT(page, testing::Not(HasSubstr("nan")));
}

} // namespace
} // namespace nestfuzz::triage

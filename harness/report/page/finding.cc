// One finding: its line in the list, and what opens under it.
#include "harness/case/regression.h"
#include "harness/report/diff.h"
#include "harness/report/page/sections.h"
#include "harness/report/wording.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;

constexpr size_t kMaxListedLines = 400;

class Listing {
public:
  Listing(StringRef text, std::set<size_t> blamed) : blamed(std::move(blamed)) {
    std::vector<StringRef> all = linesOf(text);
    for (auto [index, line] : llvm::enumerate(llvm::ArrayRef(all).take_front(kMaxListedLines))) {
      if (line.trim().empty() || line.starts_with("//"))
        continue;
      lines.emplace_back(index + 1, line);
      keys.push_back(withoutNames(line));
    }
    omitted = all.size() - std::min(all.size(), kMaxListedLines);
  }

  Html cells(std::optional<size_t> position, StringRef style) const {
    if (!position)
      return Html(R"(<td class="line void"></td><td class="void"></td>)");
    auto [number, text] = lines[*position];
    return Html(R"(<td class="line {0}{1}">{2}</td><td class="code {0}">{3}</td>)", style,
                blamed.contains(number) ? " blamed" : "", number, text);
  }

  std::vector<std::string> keys;
  size_t omitted = 0;

private:
  std::vector<std::pair<size_t, StringRef>> lines;
  std::set<size_t> blamed;
};

Html renderDiff(const Listing &before, StringRef beforeName, const Listing &after) {
  Html rows;
  for (auto [old, now] : align(before.keys, after.keys)) {
    if (after.keys.empty())
      rows += Html("<tr>{0}</tr>", before.cells(old, ""));
    else
      rows += Html("<tr>{0}{1}</tr>", before.cells(old, now ? "" : "removed"),
                   after.cells(now, old ? "" : "added"));
  }
  Html heads(R"(<th class="line"></th><th>{0}</th>)", beforeName);
  if (!after.keys.empty())
    heads += Html(R"(<th class="line"></th><th>after.mlir</th>)");
  Html table(R"(<table class="diff"><tr>{0}</tr>{1}</table>)", heads, rows);
  if (before.omitted + after.omitted > 0)
    table += Html(R"(<p class="quiet">Only the first {0} lines are shown.</p>)", kMaxListedLines);
  return table;
}

Html renderPrograms(const campaign::Finding &finding) {
  std::set<size_t> blamed{finding.verdict.place.line};
  for (const Note &note : finding.verdict.notes)
    blamed.insert(note.place.line);
  Listing after(finding.afterText, {});
  Html tables = renderDiff({finding.caseText, blamed}, "case.mlir", after);
  if (!finding.baselineText.empty())
    tables += renderDiff({finding.baselineText, {}}, "baseline.mlir", after);
  return tables;
}

Html renderExplanation(const Entry &entry) {
  const Verdict &verdict = entry.finding.verdict;
  Html notes, witness;
  for (const Note &note : verdict.notes)
    notes += note.place.line == 0
                 ? Html("<li>{0}</li>", note.text)
                 : Html("<li><b>line {0}</b> {1}</li>", note.place.line, note.text);
  for (const auto &[label, value] : describeWitness(verdict, entry.traces.inputs))
    witness += Html("<dt>{0}</dt><dd>{1}</dd>", label, value);
  Html caveat;
  if (!entry.finding.knownCaveat.empty())
    caveat = Html(R"(<p class="caveat">{0}</p>)", entry.finding.knownCaveat);
  else if (verdict.caveat != Caveat::None)
    caveat = Html(R"(<p class="caveat">{0}</p>)", explainCaveat(verdict.caveat));
  return Html(
      R"(<div class="why"><div><p class="message">{0}</p><ul>{1}</ul>{2}</div><dl>{3}</dl></div>)",
      verdict.message, notes, caveat, witness);
}

Html renderBadges(const campaign::Finding &finding) {
  Html badges(R"(<span class="badge">{0}</span>)", nameOf(finding.verdict.kind));
  if (finding.verdict.caveat != Caveat::None)
    badges += Html(R"(<span class="badge warn">{0}</span>)", nameOf(finding.verdict.caveat));
  if (isRegression(finding.verdict))
    badges += Html(R"(<span class="badge warn">regression</span>)");
  if (finding.verdict.isUnsteady)
    badges += Html(R"(<span class="badge warn">unsteady</span>)");
  if (!finding.reducesTo.empty())
    badges += Html(R"(<span class="badge warn">likely duplicate</span>)");
  if (finding.provisional)
    badges += Html(R"(<span class="badge warn">provisional</span>)");
  if (!finding.reduced)
    badges += Html(R"(<span class="badge warn">not reduced</span>)");
  return badges;
}

} // namespace

Html renderFinding(const Entry &entry, bool isOpen) {
  const campaign::Finding &finding = entry.finding;
  std::string name = finding.name();
  StringRef status = finding.known ? "known" : "new";
  Html summary(R"(<span class="status {0}">{0}</span><span class="name"><code>{1}</code>)"
               R"(<span class="quiet">{2}</span></span>{3}<span class="figure">{4} {5}</span>)"
               R"(<span class="figure">at {6}</span>)",
               status, name, headlineOf(finding), renderBadges(finding), formatCount(entry.hits),
               entry.hits == 1 ? "hit" : "hits", formatDuration(finding.seconds));
  Html links;
  for (const std::string &file : entry.files)
    links += Html(R"(<a href="findings/{0}/{1}">{1}</a>)", name, file);
  if (!finding.reducesTo.empty())
    links += Html(R"(<span>reduces to <a href="#{0}">{0}</a></span>)", finding.reducesTo);
  if (!finding.knownAs.empty())
    links += Html("<span>known as {0}</span>", finding.knownAs);
  if (!finding.resembles.empty())
    links += Html("<span>resembles {0}</span>", llvm::join(finding.resembles, ", "));
  if (!finding.upstream.empty())
    links += Html("<span>upstream: {0}</span>", finding.upstream);
  return Html(R"(<details class="finding" id="{0}"{1}><summary>{2}</summary><div class="body">{3})"
              R"(<pre class="command">{4}</pre>{5}{6}<nav>{7}</nav></div></details>)"
              "\n",
              name, isOpen ? " open" : "", summary, renderExplanation(entry),
              invocationOf(finding).on("case.mlir"), renderPrograms(finding),
              renderTraces(entry.traces), links);
}

} // namespace nestfuzz::triage

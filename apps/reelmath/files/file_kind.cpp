#include "files/file_kind.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "formats/json/parser.hpp"
#include "formats/table/workbook.hpp"
#include "formats/table/xlsx.hpp"
#include "sheets/import.hpp"
#include "stake/stake.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

constexpr std::array<std::pair<std::string_view, FileKind>, 13> kFileOpenings{{
    {"[Settings]\nKey,Value,Table\n", FileKind::kTables},
    {"Key,Value,Table\n", FileKind::kTables},
    {"Symbol,Tags,Label,Color\n", FileKind::kTables},
    {"Rule,Name,Kind,Symbol,Count,Pay,\"Other keys\"", FileKind::kTables},
    {"Line,\"Reel 1\"", FileKind::kTables},
    {"Stop,\"Reel 1\"", FileKind::kTables},
    {"index,stops,win,spins,reel_set\n", FileKind::kLog},
    {"{\n  \"kind\": \"part\"", FileKind::kPart},  // so that a cut one is still known for what it is
    {"{\n  \"kind\": \"checkpoint\"", FileKind::kCheckpoint},
    {"machine,command,variant,bet,", FileKind::kBatchSummary},
    {R"({"version": 2, "width": )", FileKind::kRecording},
    {"{\n  \"modes\": [\n    {\"name\": ", FileKind::kStakeFile},
    {"\x28\xb5\x2f\xfd", FileKind::kStakeFile},  // Zstandard
}};

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Logs and books may be larger than memory, and their start tells enough.
std::string head_of(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  std::string head(std::size_t{1} << 20, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head.starts_with(kByteOrderMark) ? head.substr(kByteOrderMark.size()) : head;
}

/// In CSV or Markdown: a title, the game and the method, and the summary.
bool is_text_par_sheet(std::vector<std::string> lines) {
  std::erase(lines, "");
  return lines.size() > 2 && (mentions(lines[1], "; exact") || mentions(lines[1], "; simulated")) &&
         (lines[2] == "Summary" || lines[2] == "## Summary");
}

bool is_blank_template(const std::string& path) {
  constexpr std::size_t kValueColumn = 4;
  const std::vector<std::vector<SheetCell>> rows = load_sheets(path).front().rows;
  return std::all_of(rows.begin() + 1, rows.end(), [&](const std::vector<SheetCell>& row) {
    return row.size() <= rows.front().size() && (row.size() <= kValueColumn || row[kValueColumn].empty());
  });
}

/// A server's log may have the same columns, and is somebody's evidence. Ours has its stops or boards in quotes, and
/// the machine's hash in JSON.
FileKind kind_of_spin_log(const std::vector<std::string>& lines) {
  if (lines.size() < 2) return FileKind::kOther;
  const std::string& first = lines.front();
  if (first.starts_with("round,mode,stops,board,win")) {
    if (first.ends_with(",case")) return FileKind::kVectors;
    return lines[1].starts_with("0,") && mentions(lines[1], ",\"") ? FileKind::kLog : FileKind::kOther;
  }
  if (!first.starts_with("{\"round\": ") || !mentions(first, "\"sha256\": ")) return FileKind::kOther;
  return first.starts_with(R"({"round": 1, "case": )") ? FileKind::kVectors : FileKind::kLog;
}

FileKind kind_of_page(std::string_view head) {
  if (!mentions(head, "content=\"default-src 'none'; style-src 'unsafe-inline'\"")) return FileKind::kOther;
  if (mentions(head, ": PAR sheet</title>")) return FileKind::kParSheet;
  if (mentions(head, ": Verification</title>")) return FileKind::kVerification;
  if (mentions(head, ": Sweep</title>")) return FileKind::kBatchSummary;
  return mentions(head, ": Bankroll</title>") ? FileKind::kBankrollPage : FileKind::kOther;
}

FileKind kind_of_workbook(const std::string& path) {
  const std::string bytes = read_file(path);
  if (has_stamp(bytes, XlsxStamp::kReport)) return FileKind::kParSheet;
  if (has_stamp(bytes, XlsxStamp::kFindings)) return FileKind::kVerification;
  return has_stamp(bytes, XlsxStamp::kTables) ? FileKind::kTables : FileKind::kOther;
}

FileKind kind_of_json(const std::string& path, const Encoding& encoding) {
  const Json json = parse_json(decode_text(read_file(path), path, encoding).text, path);
  const auto has = [&](auto... keys) { return ((json.find(keys) != nullptr) && ...); };
  if (has("kind", "checksum")) {
    if (*json.find("kind") == Json::string("part")) return FileKind::kPart;
    if (*json.find("kind") == Json::string("checkpoint")) return FileKind::kCheckpoint;
  }
  if (has("format", "symbols")) return FileKind::kMachine;
  if (has("schema", "first_mismatches", "sections")) return FileKind::kVerification;
  if (has("schema", "machine", "sections")) return FileKind::kParSheet;
  if (has("schema", "jobs")) return FileKind::kBatchSummary;
  const bool is_schema = has("$schema", "title") && *json.find("title") == Json::string("reelmath machine, format 1");
  return is_schema ? FileKind::kSchema : FileKind::kOther;
}

FileKind kind_by_content(const std::string& path, const Encoding& encoding) {
  const std::string head = head_of(path);
  for (const auto& [opening, kind] : kFileOpenings) {
    if (head.starts_with(opening)) return kind;
  }
  if (head.starts_with("PK\3\4")) return kind_of_workbook(path);
  if (head.starts_with("<!DOCTYPE html>")) return kind_of_page(head);
  const std::vector<std::string> lines = split(head, '\n');
  if (head.starts_with("{\"index\": ") && mentions(lines.front(), "\"reel_set\": ")) return FileKind::kLog;
  if (head.starts_with("figure,rule,coins,lines,value,mode,variant,bet\n"))
    return is_blank_template(path) ? FileKind::kClaimsTemplate : FileKind::kOther;
  if (head.starts_with(sheets::kImportedClaimsHeader)) return FileKind::kImportedClaims;
  if (const FileKind kind = kind_of_spin_log(lines); kind != FileKind::kOther) return kind;
  if (lines.size() > 2 && mentions(lines[1] + lines[2], "; held to the log ")) return FileKind::kVerification;
  if (is_text_par_sheet(lines)) return FileKind::kParSheet;
  // A table with other weights holds an optimizer's work.
  return stake::is_untouched_table(path) ? FileKind::kStakeFile : kind_of_json(path, encoding);
}

}  // namespace

FileKind kind_of_file(const std::string& path, const Encoding& encoding) {
  try {
    return kind_by_content(path, encoding);
  } catch (const InputError&) {
    return FileKind::kOther;
  }
}

std::string_view describe(FileKind kind) {
  switch (kind) {
    case FileKind::kMachine: return "a machine";
    case FileKind::kStarter: return "a starter";
    case FileKind::kSchema: return "the schema";
    case FileKind::kParSheet: return "a PAR sheet";
    case FileKind::kBankrollPage: return "a bankroll report";
    case FileKind::kClaimsTemplate: return "a blank claims template";
    case FileKind::kImportedClaims: return "the claims of an import";
    case FileKind::kTables: return "an export of tables";
    case FileKind::kStakeFile: return "a Stake Engine file";
    case FileKind::kLog: return "a log of rounds";
    case FileKind::kVectors: return "a file of test vectors";
    case FileKind::kVerification: return "a report of a verification";
    case FileKind::kPart: return "a shard's part";
    case FileKind::kCheckpoint: return "a checkpoint";
    case FileKind::kBatchSummary: return "a batch's summary";
    case FileKind::kRecording: return "a recording";
    case FileKind::kOther: break;
  }
  return "another kind of file";
}

}  // namespace reelmath::cli

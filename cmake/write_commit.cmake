# cmake -DSOURCE=<checkout> -DOUTPUT=<file> -P write_commit.cmake
# Writes the source file that holds the commit. It leaves the file alone while the commit is the same.

# git archive fills this in.
set(commit "$Format:%H$")
if(commit MATCHES "^[0-9a-f]+$")
  string(SUBSTRING ${commit} 0 12 commit)
else()
  set(commit unknown)
endif()

# Without its own .git, a copy inside another repository would get that one's commit.
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12 --exclude=*
                  RESULT_VARIABLE status OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(status EQUAL 0)
    set(commit ${described})
  endif()
endif()

file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
namespace reelmath::cli {
const char* built_commit() { return "@commit@"; }
}  // namespace reelmath::cli
]])

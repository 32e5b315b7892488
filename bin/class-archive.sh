# shellcheck shell=bash disable=SC2154
# Sourced by bin/hivebase. Loading Hadoop's and HBase's classes is half of a short command's time,
# so Java 17 maps them from an archive. The first run of a command lists the classes that it needs,
# and when it has ended the archive is made in the background. The folder may be deleted at any time.

# use_class_archive FOLDER COMMAND
use_class_archive() {
  local key
  key=$(cksum <<<"$java_release $libraries")
  local folder=$1/${key%% *} command=$2
  [[ -f $folder/classes.jsa ]] &&
    java_options+=("-XX:SharedArchiveFile=$folder/classes.jsa" -Xlog:disable)
  [[ $command =~ ^(load|run|scan|map|check|beeline)$ && ! -f $folder/$command.list ]] || return 0
  mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]] || return 0
  java_options+=("-XX:DumpLoadedClassList=$folder/$$.partial")
  archive_after_exit "$folder" "$command" </dev/null >/dev/null 2>&1 &
}

archive_after_exit() {
  local folder=$1 list=$1/$$.partial
  while kill -0 $$; do sleep 0.5; done
  # A run that printed its help, or failed early, has loaded too few.
  if (($(wc -l <"$list") > 3000)); then
    sed 's/ id: [0-9]*$//' "$list" | grep -v -e hivebase -e ' source: ' >"$folder/$2.list"
    sort -u "$folder"/*.list >"$list"
    CLASSPATH=$libraries nice "$java" -Xshare:dump -XX:SharedClassListFile="$list" \
      -XX:SharedArchiveFile="$list.jsa" && mv -f "$list.jsa" "$folder/classes.jsa"
  fi
  rm -f "$list" "$list.jsa"
}

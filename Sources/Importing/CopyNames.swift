import Model
import Support
import TextTools

/// Which of several identical files has the best name. A title may have to come from it.
enum CopyNames {
    private static let copyWords: Set<String> = ["copy", "copie", "kopie", "copia", "download", "untitled", "document"]

    /// The sources of the files that have a better-named twin.
    static func poorer(among batches: [SourceReader.Batch]) -> Set<String> {
        let files: [(hash: String, source: String)] = batches.compactMap { batch in
            guard let draft = batch.drafts.first, draft.isGuessed else { return nil }
            return draft.item.mainFile?.hash.map { ($0, batch.source) }
        }
        let twins = Dictionary(grouping: files, by: \.hash).values.filter { $0.count > 1 }
        return Set(
            twins.flatMap { copies in
                let ranked = copies.map { (source: $0.source, merit: merit(of: Path($0.source))) }
                let best = ranked.max { $0.merit < $1.merit }?.source
                return copies.map(\.source).filter { $0 != best }
            })
    }

    /// Words count for a name, and then shortness: `Tides (1)` has no more words than `Tides`.
    private static func merit(of file: Path) -> (Int, Int) {
        let words = Words.of(file.stem)
        let telling = words.count { $0.allSatisfy(\.isLetter) && !copyWords.contains($0) }
        return (telling - 2 * words.count(where: copyWords.contains), -file.stem.count)
    }
}

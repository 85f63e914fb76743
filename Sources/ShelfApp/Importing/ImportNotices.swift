import Model
import Support
import TextTools

/// What the user should hear of entries and files that did not become items of their own.
extension ImportSummary {
    var noticesOfMerges: [String] {
        let lines = merges.map { merge in
            let place = merge.source + (merge.line.map { ", line \($0)" } ?? "")
            let item = "\(merge.into.kind) \(merge.into.id), \(merge.into.title.quoted)"
            let lost =
                merge.detailsLeftOut.nonEmpty.map {
                    " It differs in \($0.listed()), which \($0.count == 1 ? "was" : "were") left out."
                } ?? ""
            let entry = merge.line == nil ? place : "\(place): \(merge.title.quoted)"
            return "\(entry) is the same as \(item), and is kept only once.\(lost)"
        }
        let unlisted = mergedCount - lines.count
        return lines + (unlisted > 0 ? ["\(unlisted.counted("more entry was", "more entries were")) merged."] : [])
    }

    var noticesOfFiles: [String] {
        var lines = joins.map { "\($0.file) is another format of book \($0.book.id), \($0.book.title.quoted)." }
        let unlisted = joinedCount - lines.count
        if unlisted > 0 { lines.append("\(unlisted.counted("more file is", "more files are")) not listed.") }
        if !lines.isEmpty { lines.append("If a file is another book, `split ITEM FORMAT` sets it apart.") }
        for (file, book) in removedFiles {
            lines.append(
                "\(file) is left out, since you took it from book \(book). `edit \(book) --add-file F` puts it back.")
        }
        return lines
    }
}

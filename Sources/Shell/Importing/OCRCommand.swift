import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let ocr: Command = Command(
        name: "ocr", operands: "ITEMS", takes: .items([.book]),
        summary: "Recognise the text of scanned pages.",
        details: "It reads the pages that have no text with tesseract, on every core, and carries on after Ctrl-C. "
            + "The text is then read and searched like any other, and is in backups. Your file is not written. "
            + "Giving another language reads the pages again.",
        flags: [scanLanguage, .pages, .all],
        examples: ["ocr 14", "ocr has:scan --all", "ocr 14 --language German --language la --pages 1-20"],
        json:
            #"{"pages","blank","left","books":[{"id","title","languages","pages","blank","left"}…],"problems":[{"source","line","message"}…]}"#
    ) { arguments, context in
        let pages = try arguments.pageRange()
        let report = try context.answering("Recognise") {
            try $0.scans.recognise(arguments.selection, languages: arguments.values(scanLanguage) ?? [], pages: pages)
        }
        context.console.report(report.problems)
        return Reply(report.json, saying: StyledText(report.summary)).complete(if: report.isComplete)
    }

    private static let scanLanguage: Flag = Flag(
        "--language", "L", .text, "Such as de, deu or German. The default is the book's own, or else English.",
        repeats: true)
}

extension RecognitionReport {
    fileprivate var summary: String {
        let read = outcomes.filter { $0.pageCount > 0 }
        var sentences: [String] = []
        if let first = read.first {
            let books = read.count == 1 ? first.book.title.quoted : read.count.counted("book")
            sentences.append("Recognised \(pageCount.counted("page")) of \(books).")
        }
        if blankCount > 0 {
            sentences.append("Found no new text on \(blankCount.counted(read.isEmpty ? "page" : "other page")).")
        }
        if wasInterrupted {
            sentences.append("Stopped with \(leftCount.counted("page")) to go: the same command carries on.")
        } else if leftCount > 0 {
            sentences.append("\(leftCount.counted("page")) could not be read.")
        }
        return sentences.nonEmpty?.joined(separator: " ") ?? reasonForNothing
    }

    private var reasonForNothing: String {
        if outcomes.isEmpty { return "Nothing was recognised." }
        let earlier = outcomes.reduce(0) { $0 + $1.earlierCount }
        guard earlier > 0 else { return "There was nothing to recognise: the pages have text." }
        return "\(earlier.counted("page was", "pages were")) recognised before. "
            + "Another --language reads \(earlier == 1 ? "it" : "them") again."
    }
}

import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let view: Command = Command(
        name: "view", operands: "ITEM [PAGE]", takes: .items([.book]),
        summary: "Show a page as a picture in the terminal.",
        details: "Your highlights are drawn on it. "
            + "In a book with no fixed pages it shows the page's pictures, or else the cover. It needs chafa.",
        flags: [.pages, .plainPage, .fileToRead, .password],
        examples: ["view tide tables 2"], json: #"{"item","page"}, and no picture"#
    ) { arguments, context in
        let request = try arguments.pageRequest()
        let passage = try context.answering { try $0.reading.openBook(request) }
        let book = passage.book
        _ = try context.console.requirePictures()
        return Reply(passage.startJSON) { console in
            let skipped: (Failure) -> Void = { console.notice("Could not \($0.action): \($0.reason).") }
            try book.withPictures(of: passage.pages, width: 1400, isPlain: arguments.has(.plainPage), skipped: skipped)
            { file, sight in
                try console.draw(picture: file, rows: console.size.rows - 2)
                let what: String =
                    switch sight {
                    case .page(let page), .illustration(let page, ""): "page \(page) of \(book.pageCount)"
                    case .illustration(let page, let caption): "page \(page) of \(book.pageCount) · \(caption)"
                    case .cover:
                        "the cover, as there is no picture on \(passage.pages.count == 1 ? "that page" : "those pages")"
                    }
                try console.say("\(book.item.title, .heading)\(" · " + what, .dim)")
            }
        }
    }

    static let open: Command = Command(
        name: "open", operands: "ITEM", takes: .items([.book, .station, .video]),
        summary: "Open a file or address in the desktop's own program.", flags: [.fileToRead],
        examples: ["open tide tables", "open 14 --format epub"],
        json: #"{"item","opened"}"#
    ) { arguments, context in
        let format = arguments.formatToRead
        let opened = try context.answering { try $0.catalogue.target(of: arguments.selection, format: format) }
        try Desktop.open(opened.target)
        return Reply(opened.json, saying: "Opened \(opened.item.headline)")
    }
}

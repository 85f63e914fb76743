import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let view: Command = Command(
        name: "view", group: .reading, operands: "ITEM [PAGE]", takes: .items([.book]),
        summary: "Show a page as a picture in the terminal.", details: "It needs chafa.", flags: [.pages, .password],
        examples: ["view tide tables 2"], json: #"{"item","page"}, and no picture"#
    ) { arguments, context in
        let request = try arguments.pageRequest()
        let passage = try context.answering { try $0.reading.openBook(request) }
        let book = passage.book
        _ = try context.console.requirePictures()
        return Reply(passage.startJSON) { console in
            for page in passage.pages {
                try book.withPicture(ofPage: page, width: 1400) {
                    try console.draw(picture: $0, rows: console.size.rows - 2)
                }
                try console.say("\(book.item.title, .heading)\(" · page \(page) of \(book.pageCount)", .dim)")
            }
        }
    }

    static let open: Command = Command(
        name: "open", group: .reading, operands: "ITEM", takes: .items([.book, .station, .video]),
        summary: "Open a file or address in the desktop's own program.", examples: ["open tide tables"],
        json: #"{"item","opened"}"#
    ) { arguments, context in
        let opened = try context.answering { try $0.catalogue.target(of: arguments.selection) }
        try Desktop.open(opened.target)
        return Reply(opened.json, saying: "Opened \(opened.item.headline)")
    }
}

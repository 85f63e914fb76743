import Model
import Reading
import Support
import Terminal
import TextTools

extension Command {
    static let view: Command = Command(
        name: "view", group: .reading, operands: "ITEM [PAGE]", takes: .items([.book]),
        summary: "Show a page as a picture in the terminal.", details: "It needs chafa.", flags: [.pages, .password],
        examples: ["view tide tables 2"], json: #"{"item","page"}, and no picture"#
    ) { arguments, context in
        let request = try PageRequest(arguments, context)
        let book = try context.open(request.item, arguments)
        let pages = try request.pages(in: book, context)
        _ = try context.console.requirePictures()
        return Reply(["item": book.item.json(), "page": JSON(pages.lowerBound)]) { console in
            for page in pages {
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
        let item = try Selection(arguments, context, kinds: [.book, .station, .video]).item()
        let target =
            try item.url.flatMap { item.book?.file?.path.exists == true ? nil : $0 }
            ?? BookOpener.file(of: item).path.text
        try Desktop.open(target)
        return Reply(["item": item.json(), "opened": JSON(target)], saying: "Opened \(item.headline)")
    }
}

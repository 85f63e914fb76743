import ShelfApp
import Support
import Terminal

extension Command {
    static let render: Command = Command(
        name: "render", operands: "ITEM [PAGES]", takes: .items([.book]),
        summary: "Write pages as PNG files.",
        details: "Without pages, the one where you left off. The file must have fixed pages, as a PDF has. "
            + "Your highlights are drawn in their colours.",
        flags: [output, dpi, .plainPage, .force, .pages, .fileToRead, .password],
        examples: ["render tide tables 2", "render 14 1-5 --output pages --dpi 300"], json: #"{"files":[path…]}"#
    ) { arguments, context in
        let resolution = try arguments.number(dpi, in: OpenBook.resolutions) ?? 150
        let request = try arguments.pageRequest()
        let files = try context.answering {
            try $0.reading.render(
                request, to: Path(arguments.value(output) ?? "."), dpi: resolution, overwrites: arguments.has(.force),
                isPlain: arguments.has(.plainPage))
        }
        return Reply(files.json) { console in
            try console.paged { for file in files { try console.print(StyledText(file.description)) } }
        }
    }

    private static let output: Flag = Flag(
        "--output", "PATH", .path, "A .png file for one page, or a folder. The default is the current one.")
    private static let dpi: Flag = Flag("--dpi", "N", .text, "Dots per inch. The default is 150.")
}

extension Flag {
    static let plainPage: Flag = Flag("--plain", "Draw the page as its file has it, without your highlights.")
}

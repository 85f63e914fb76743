import Support
import TestSupport
import Testing
import TextTools

@Test func theCommandReferenceIsCurrent() throws {
    let generated = try ShelfProgram().run("help", "--format", "markdown").output
    #expect(try Project.root.appending("docs/commands.md").contents() == generated, "Run `make docs`.")
}

@Test func theTranscriptInTheReadmeIsTrue() throws {
    let lines = try Project.root.appending("README.md").contents().lines.drop { !$0.hasPrefix("shelf> ") }.prefix {
        $0 != "```"
    }
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal.shell(shelf)
    var transcript = ""
    for line in lines where line.hasPrefix("shelf> ") {
        let command = line.dropFirst("shelf> ".count).replacing("sample-data", with: Project.sampleData.text)
        transcript += line + "\n" + (try terminal.run(String(command)))
    }
    // A progress bar is wiped from the screen, but not from the record.
    let shown = transcript.lines.map { line in line.firstRange(of: "Added ").map { line[$0.lowerBound...] } ?? line }
    #expect(lines.count > 8 && shown == Array(lines))
}

@Test func everyLinkInTheDocsLeadsSomewhere() throws {
    for page in try Project.root.appending("docs").children().filter({ $0.fileExtension == "md" }) + [
        Project.root.appending("README.md")
    ] {
        for link in try page.contents().split(separator: "](").dropFirst().map({ $0.prefix { !")#".contains($0) } })
        where !link.contains("://") {
            #expect(page.parent.appending(String(link)).exists, "\(page.name): \(link)")
        }
    }
}

@Test func theManPageFormatsWithoutAWarningAndNamesEveryCommand() throws {
    let shelf = try ShelfProgram()
    let page = try shelf.sh(#""$0" help --format man | groff -man -ww -Tascii -P-cbou"#)
    #expect(page.errors.isEmpty)
    for name in try shelf.json("help")["commands"].each("name") { #expect(page.output.contains("shelf> \(name)")) }
}

@Test(arguments: [
    ("boo", "books"), ("--library add dj sta", "start"), ("books --by t", "tag title"), ("add song --art", "--artist"),
    ("vote u", "up"),
])
func bashZshAndFishCompleteFromTheCommandTable(line: String, offers: String) throws {
    let shelf = try ShelfProgram()
    let scripts = [
        "bash":
            #"source ./script; COMP_WORDS=(shelf \#(line)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _shelf; echo "${COMPREPLY[*]}""#,
        "zsh": #"""
        compdef() {}; compadd() { shift; echo ${(M)@:#$current*} }; source ./script; words=(shelf \#(line)); CURRENT=$#words; _shelf
        """#,
        "fish": #"source ./script; complete -C "shelf \#(line)" | cut -f 1 | paste -s -d " ""#,
    ]
    for (name, script) in scripts {
        try shelf.scratch.write("try", script)
        let result = try shelf.sh(#"cd; "$0" completions \#(name) > script && \#(name) try"#)
        #expect(result.output == offers + "\n", "\(name): \(result.errors)")
    }
}

@Test func textIsUnicodeWhateverTheLocale() throws {
    let shelf = try ShelfProgram()
    shelf.environment["LC_ALL"] = "C"
    let terminal = try PseudoTerminal.shell(shelf)
    #expect(try terminal.run("add book --title Łódź夜x\u{7F}\u{7F}").contains("Added book 1: Łódź\n"))
    #expect(try shelf.titles("books", "lodz") == ["Łódź"])
}

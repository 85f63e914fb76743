import Commands
import Documents
import Glibc
import Support

if Environment.arguments.first == PDFWorker.argument { PDFWorker.run() }
exit(Program.run(arguments: Environment.arguments))

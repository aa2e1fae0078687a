@echo off
rem Starts Ky Quan. It takes the arguments of the kyquan command.
setlocal
chcp 65001 >nul
if not exist "%~dp0python\python.exe" goto zipped
if "%~1"=="" title Kỳ Quán
set PYTHONUTF8=1
"%~dp0python\python.exe" -m kyquan %*
set status=%errorlevel%
rem After a double-click, the window would close before the error could be read.
if "%~1"=="" if not "%status%"=="0" pause
exit /b %status%

:zipped
echo Hãy giải nén trước: nhấp chuột phải vào tệp zip, chọn Extract All, rồi mở KyQuan trong thư mục mới.
echo Unzip it first: right-click the zip file, choose Extract All, and open KyQuan in the new folder.
if "%~1"=="" pause
exit /b 1

"""x86-64 assembly with mulx, adcx and adox, in Intel syntax."""
